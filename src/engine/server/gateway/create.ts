import type { Resource, RowOf, Values } from '../../core/resource';
import { insertRows, tableOf } from '../database';
import { holdFirstFiles } from './attachments';
import { record } from './audit';
import { storeChildRows, withoutChildRows } from './childRows';
import { demand, inTransaction, runWrite, type Context } from './context';
import { refusingDuplicates } from './duplicates';
import { readWritable, refuseUnlessWritable } from './guards';
import { reserveIds, type Write } from './planned';
import { prepare } from './prepare';

async function prepareNew(
  context: Context,
  resource: Resource,
  given: readonly Values[],
): Promise<Values[]> {
  demand(context, 'create', resource);
  const changes = given.map((values) => ({ given: values }));
  return changes.length > 0 ? prepare(context, resource, changes) : [];
}

/** The new rows' ids, each with what the hook has added to its answer. The caller checks their scope. */
async function insert(
  context: Context,
  resource: Resource,
  prepared: readonly Values[],
): Promise<Map<number, Values | undefined>> {
  const { db, principal } = context;
  const { view } = resource;
  if (prepared.length === 0) {
    return new Map();
  }
  const preset = {
    ...(view && { [view.column]: view.values[0] }),
    createdBy: principal.name,
    updatedBy: principal.name,
  };
  const own = prepared.map((values) => withoutChildRows(resource, values));
  const ids = await refusingDuplicates(
    context,
    resource,
    prepared.map((values) => ({ values })),
    () => runWrite(context, resource, [], () => insertRows(db, tableOf(resource), own, preset)),
  );
  const rows = prepared.map((values, index) => Object.assign(values, { id: ids[index] ?? 0 }));
  await holdFirstFiles(context, resource, rows);
  await storeChildRows(
    context,
    resource,
    rows.map((values) => ({ values })),
  );
  // A batch's values are left out of the audit trail to save space. A later change logs the old value.
  await record(
    context,
    resource,
    'create',
    rows.map((row) => ({ rowId: row.id, after: rows.length === 1 ? row : undefined })),
  );

  const behaviour = context.behaviours[resource.name];
  const extras = new Map<number, Values | undefined>(ids.map((id) => [id, undefined]));
  if (behaviour?.afterCreate ?? behaviour?.afterCreations) {
    const created = await readWritable(context, resource, ids);
    const ofBatch = await behaviour.afterCreations?.(context, created);
    for (const [at, row] of created.entries()) {
      extras.set(row.id, { ...ofBatch?.[at], ...(await behaviour.afterCreate?.(context, row)) });
    }
  }
  return extras;
}

/** The new rows as they would be stored, each with its id. They have no stamps or names yet. */
export async function draftRows(
  context: Context,
  resource: Resource,
  given: readonly Values[],
): Promise<Values[]> {
  const prepared = await prepareNew(context, resource, given);
  const ids =
    prepared.length > 0 ? await reserveIds(context, tableOf(resource), prepared.length) : [];
  return prepared.map((values, at) => Object.assign(values, { id: ids[at] }));
}

export async function storeDrafts(
  context: Context,
  resource: Resource,
  drafts: readonly Values[],
): Promise<number[]> {
  const ids = [...(await insert(context, resource, drafts)).keys()];
  await refuseUnlessWritable(context, resource, ids);
  return ids;
}

/** `addMany`, up to its write. */
export async function planAdditions(
  context: Context,
  resource: Resource,
  given: readonly Values[],
): Promise<Write<number[]>> {
  const prepared = await prepareNew(context, resource, given);
  return (transaction) =>
    storeDrafts({ ...transaction, principal: context.principal }, resource, prepared);
}

/** Creates all of the rows or none. It gives just their ids, which suits large batches. */
export function addMany(
  outer: Context,
  resource: Resource,
  given: readonly Values[],
): Promise<number[]> {
  return inTransaction(outer, async (context) =>
    (await planAdditions(context, resource, given))(context),
  );
}

/** Creates all of the rows or none, and answers with them in the order given. */
export function createMany<R extends Resource>(
  outer: Context,
  resource: R,
  given: readonly Values[],
): Promise<RowOf<R>[]> {
  return inTransaction(outer, async (context) => {
    const extras = await insert(context, resource, await prepareNew(context, resource, given));
    const rows = await readWritable(context, resource, [...extras.keys()]);
    return rows.map((row) => ({ ...row, ...extras.get(row.id) }));
  });
}

export async function create<R extends Resource>(
  context: Context,
  resource: R,
  given: Values,
): Promise<RowOf<R>> {
  const [row] = await createMany(context, resource, [given]);
  return row as RowOf<R>;
}
