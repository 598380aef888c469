import { eq, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import { actionForm, actionNamed, finderField, type Action } from '../../core/actions';
import { applies, only, validate } from '../../core/record';
import type { Resource, Row, RowOf, Values } from '../../core/resource';
import { columnOf, hasId, tableOf } from '../database';
import { Code, fieldRefusal, refuseProblems } from '../refusal';
import { holdFiles } from './attachments';
import { record } from './audit';
import { demand, inTransaction, runChange, unrestricted, type Context } from './context';
import { refusingDuplicates } from './duplicates';
import { lockWritableRow, refuseUnlessApplies, refuseUnlessWritable } from './guards';
import { validated } from './prepare';
import { read, readAll } from './read';

/** The valid answers to those of the action's fields that apply to the row. */
async function answersTo(
  context: Context,
  resource: Resource,
  action: Action,
  row: Row,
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

/** The version moves on, so that a form opened before the action cannot undo it. */
async function store(
  context: Context,
  resource: Resource,
  before: Row,
  changes: Values,
): Promise<void> {
  const { id, version } = before;
  if (Object.keys(changes).length > 0) {
    const stamps = {
      version: sql`greatest(version, ${version + 1})`,
      updatedAt: sql`now()`,
      updatedBy: context.principal.name,
    };
    const statement = context.db
      .update(tableOf(resource))
      .set({ ...changes, ...stamps })
      .where(hasId(resource, [id]));
    await refusingDuplicates(context, resource, [{ values: changes, before }], () =>
      runChange(context, resource, [id], () => statement),
    );
    await refuseUnlessWritable(context, resource, [id]);
    await holdFiles(context, resource, [await read(unrestricted(context), resource, id)]);
  }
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
  const isField = (key: string): boolean => Object.hasOwn(resource.fields, key);
  return inTransaction(outer, async (context) => {
    demand(context, name, resource);
    const before = await lockWritableRow(context, resource, id);
    refuseUnlessApplies(resource, name, before);
    const answers = await answersTo(context, resource, action, before, given);
    const declared = { ...only(answers, isField), ...action.set };
    await store(context, resource, before, declared);

    const handler = context.behaviours[resource.name]?.actions?.[name];
    const outcome = await handler?.(context, await read(context, resource, id), answers);
    const handled = only(outcome ?? {}, isField);
    await store(context, resource, before, handled);

    const after = { ...before, ...declared, ...handled };
    const asked = [action.fields ?? {}, answers] as const;
    await record(context, resource, name, [{ rowId: id, before, after, asked }]);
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
