import { eq, sql } from 'drizzle-orm';
import { idsOf, type Label } from '@/config';
import { actionForm, actionNamed, finderField, type Action } from '../../core/actions';
import { isDerived } from '../../core/derived';
import { holdsFiles } from '../../core/fileFields';
import { applies, only, validate } from '../../core/record';
import type { Resource, Row, RowOf, Values } from '../../core/resource';
import { columnOf, hasId, tableOf } from '../database';
import { Code, fieldRefusal, refuseProblems } from '../refusal';
import { holdFiles } from './attachments';
import { record } from './audit';
import {
  demand,
  inTransaction,
  runChange,
  unrestricted,
  type Context,
  type Extras,
} from './context';
import { refusingDuplicates } from './duplicates';
import { lockWritableRow, refuseUnlessApplies, refuseUnlessWritable } from './guards';
import { validated } from './prepare';
import { read, readAll, readMany } from './read';

/** The valid answers to those of the action's fields that apply to the row. */
export async function answersTo(
  context: Context,
  resource: Resource,
  action: Action,
  row: Values,
  given: Values,
): Promise<Values> {
  const { fields } = action;
  if (!fields) {
    return {};
  }
  const [answer] = await validated(context, actionForm(resource, action, row), [{ given }]);
  const values = answer?.values ?? {};
  return only(values, (name) => fields[name] !== undefined && applies(fields[name], values));
}

/** The version moves on, once for each action, so that a form opened before it cannot undo it. */
async function store(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  changes: Values,
  keepsVersion: boolean = false,
): Promise<void> {
  const [ids, names] = [idsOf(rows), Object.keys(changes)];
  if (names.length === 0) {
    return;
  }
  const stamps = !keepsVersion && {
    version:
      rows.length > 1 ? sql`version + 1` : sql`greatest(version, ${(rows[0]?.version ?? 0) + 1})`,
    updatedAt: sql`now()`,
    updatedBy: context.principal.name,
  };
  const statement = context.db
    .update(tableOf(resource))
    .set({ ...changes, ...stamps })
    .where(hasId(resource, ids));
  const revisions = rows.map((before) => ({ values: changes, before }));
  await refusingDuplicates(context, resource, revisions, () =>
    runChange(context, resource, ids, () => statement, names),
  );
  await refuseUnlessWritable(context, resource, ids);
  const { fields } = resource;
  if (
    names.some(
      (name) => fields[name] && (holdsFiles(fields[name]) || fields[name].kind === 'richText'),
    )
  ) {
    await holdFiles(context, resource, await readMany(unrestricted(context), resource, ids));
  }
}

/**
 * Runs an action on writable rows that the caller has read locked, with answers that are valid.
 * Gives what its handler answered for the last of them.
 */
export async function actOn(
  context: Context,
  resource: Resource,
  name: string,
  rows: readonly Row[],
  answers: Values,
): Promise<Extras> {
  const { set, fields = {}, keepsVersion } = actionNamed(resource, name);
  const { actions, afterAction } = context.behaviours[resource.name] ?? {};
  const handler = actions?.[name];
  const isField = (key: string): boolean =>
    Object.hasOwn(resource.fields, key) && !isDerived(resource.fields[key]);
  const declared = { ...set, ...only(answers, isField) };
  const log = (some: readonly Row[], changes: Values): Promise<void> =>
    record(
      context,
      resource,
      name,
      some.map((before) => ({
        rowId: before.id,
        before,
        after: { ...before, ...changes },
        asked: [fields, answers],
      })),
    );
  rows.forEach((row) => refuseUnlessApplies(resource, name, row));
  let outcome: Extras = undefined;
  if (handler) {
    // A handler is written for one row, and expects those before it to be done.
    for (const row of rows) {
      await store(context, resource, [row], declared, keepsVersion);
      outcome = await handler(context, await read(context, resource, row.id), answers);
      const handled = only(outcome ?? {}, isField);
      await store(context, resource, [row], handled, keepsVersion);
      await log([row], { ...declared, ...handled });
    }
  } else {
    await store(context, resource, rows, declared, keepsVersion);
    await log(rows, declared);
  }
  await afterAction?.(context, name, rows, answers);
  return outcome;
}

/** Runs one of the manifest's actions on a row, which stays locked from the `when` check on. */
export function act<R extends Resource>(
  outer: Context,
  resource: R,
  id: number,
  name: string,
  given: Values = {},
): Promise<RowOf<R>> {
  const action = actionNamed(resource, name);
  return inTransaction(outer, async (context) => {
    demand(context, name, resource);
    const before = await lockWritableRow(context, resource, id);
    refuseUnlessApplies(resource, name, before);
    const answers = await answersTo(context, resource, action, before, given);
    const outcome = await actOn(context, resource, name, [before], answers);
    return { ...outcome, ...(await read(context, resource, id)) };
  });
}

/** Runs an action on the row that its `by` field finds. */
export async function findAndAct<R extends Resource>(
  context: Context,
  resource: R,
  name: string,
  given: Values,
): Promise<RowOf<R>> {
  demand(context, name, resource);
  const action = actionNamed(resource, name);
  const { by = '' } = action;
  const { values, problems } = validate(finderField(resource, action), given);
  refuseProblems(problems, resource.fields);
  const [row] = await readAll(context, resource, eq(columnOf(resource, by), values[by]));
  if (!row) {
    const problem: Label = ['找不到对应的记录，请核对', 'No record has this. Check it'];
    throw fieldRefusal({ [by]: problem }, resource.fields, Code.notFound);
  }
  const { [by]: _finder, ...answers } = given;
  return act(context, resource, row.id, name, answers);
}
