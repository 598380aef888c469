import { sql } from 'drizzle-orm';
import { formOf, type Action } from '../../manifest/actions';
import { applies, only } from '../../manifest/record';
import type { Resource, Row, RowOf, Values } from '../../manifest/resource';
import { Code } from '../../protocol/answer';
import { hasId, tableOf } from '../database/tables';
import { Refusal } from '../refusal';
import { holdFiles } from './attachments';
import { record } from './audit';
import { refusingDuplicates } from './conflicts';
import { changing, demand, inTransaction, unrestricted, type Context } from './context';
import { refuseUnlessOwn, takeRow } from './ownership';
import { validated } from './prepare';
import { read } from './read';

function notApplicable({ label: [zh, en] }: Action, { displayName }: Row): Refusal {
  return new Refusal(Code.conflict, [
    `“${displayName}”当前的状态不能${zh}，请刷新后查看`,
    `“${en}” does not apply to “${displayName}” as it is now. Refresh to see it`,
  ]);
}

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
  const [answer] = await validated(context, formOf(resource, action, row), [{ given }]);
  const values = answer?.values ?? {};
  return only(values, (name) => fields[name] !== undefined && applies(fields[name], values));
}

/** The version moves on, so that a form opened before the action cannot undo it. */
async function store(
  context: Context,
  resource: Resource,
  { id, version }: Row,
  changes: Values,
): Promise<void> {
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
    await refusingDuplicates(
      resource,
      changing(context, resource, [id], () => statement),
    );
    await refuseUnlessOwn(context, resource, [id]);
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
  const action = resource.actions[name];
  if (!action) {
    throw new Error(`${resource.name} has no action "${name}".`);
  }
  const isField = (key: string): boolean => Object.hasOwn(resource.fields, key);
  return inTransaction(outer, async (context) => {
    demand(context, name, resource);
    const before = await takeRow(context, resource, id);
    if (!applies(action, before)) {
      throw notApplicable(action, before);
    }
    const answers = await answersTo(context, resource, action, before, given);
    const declared = { ...only(answers, isField), ...action.set };
    await store(context, resource, before, declared);

    const handler = context.behaviours[resource.name]?.actions?.[name];
    const outcome = await handler?.(context, await read(context, resource, id), answers);
    const handled = only(outcome ?? {}, isField);
    await store(context, resource, before, handled);

    const after = { ...before, ...declared, ...handled };
    await record(context, resource, name, [{ rowId: id, before, after }]);
    return { ...outcome, ...(await read(context, resource, id)) };
  });
}
