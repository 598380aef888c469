import { and, eq, sql } from 'drizzle-orm';
import { isId } from '../../manifest/parse';
import type { Resource, RowOf, Values } from '../../manifest/resource';
import { Code } from '../../protocol/answer';
import { inBatches } from '../database/batches';
import { columnOf, hasId, tableOf } from '../database/tables';
import { Refusal, refuseProblems } from '../refusal';
import { holdFiles } from './attachments';
import { record } from './audit';
import { refusingDuplicates, stale } from './conflicts';
import { demand, inTransaction, type Context } from './context';
import { prepare } from './prepare';
import { read, readAll } from './read';

/** Reads written rows back, oldest first. One that the write has put out of scope undoes it. */
async function readBack<R extends Resource>(
  context: Context,
  resource: R,
  ids: number[],
): Promise<RowOf<R>[]> {
  const rows = await readAll(context, resource, hasId(resource, ids));
  if (rows.length < ids.length) {
    throw new Refusal(Code.forbidden, [
      '保存后该记录将超出您的权限范围',
      'The record would end up outside your scope',
    ]);
  }
  return rows.sort((one, other) => one.id - other.id);
}

async function insert(
  { db, principal }: Context,
  resource: Resource,
  rows: Values[],
): Promise<number[]> {
  const { view } = resource;
  const preset = {
    ...(view && { [view.column]: view.values[0] }),
    createdBy: principal.name,
    updatedBy: principal.name,
  };
  const ids: number[] = [];
  for (const batch of inBatches(rows)) {
    const statement = db
      .insert(tableOf(resource))
      .values(batch.map((values) => ({ ...preset, ...values })))
      .returning({ id: columnOf(resource, 'id') });
    ids.push(...(await refusingDuplicates(resource, statement)).map(({ id }) => id as number));
  }
  return ids;
}

/** Creates all of the rows or none, and answers with them in the order given. */
export function createMany<R extends Resource>(
  outer: Context,
  resource: R,
  given: readonly Values[],
): Promise<RowOf<R>[]> {
  return inTransaction(outer, async (context) => {
    demand(context, 'create', resource);
    const prepared = await prepare(
      context,
      resource,
      given.map((values) => ({ given: values })),
    );
    const ids = await insert(context, resource, prepared);
    const rows = await readBack(context, resource, ids);
    await holdFiles(context, resource, rows);
    await record(
      context,
      resource,
      'create',
      rows.map((row) => ({ rowId: row.id, after: row })),
    );
    const hook = context.behaviours[resource.name]?.afterCreate;
    if (!hook) {
      return rows;
    }
    const extras = new Map<number, Values | undefined>();
    for (const row of rows) {
      extras.set(row.id, await hook(context, row));
    }
    // The hook may have changed the rows.
    return (await readBack(context, resource, ids)).map((row) => ({
      ...row,
      ...extras.get(row.id),
    }));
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

/** Changes the given fields and keeps the rest. `given.version` is the version the caller read. */
export function update<R extends Resource>(
  outer: Context,
  resource: R,
  id: number,
  given: Values,
): Promise<RowOf<R>> {
  return inTransaction(outer, async (context) => {
    const { db, principal } = context;
    demand(context, 'update', resource);
    const before = await read(context, resource, id);
    if (!isId(given.version)) {
      refuseProblems({
        version: ['须为读取该记录时的版本号', 'Must be the version that was read'],
      });
    }
    if (given.version !== before.version) {
      throw stale(before);
    }
    const [values] = await prepare(context, resource, [{ given, before }]);
    const statement = db
      .update(tableOf(resource))
      .set({
        ...values,
        version: before.version + 1,
        updatedAt: sql`now()`,
        updatedBy: principal.name,
      })
      .where(and(hasId(resource, [id]), eq(columnOf(resource, 'version'), before.version)));
    if ((await refusingDuplicates(resource, statement)).rowCount === 0) {
      throw stale(await read(context, resource, id));
    }
    const [row] = (await readBack(context, resource, [id])) as [RowOf<R>];
    await holdFiles(context, resource, [row]);
    await record(context, resource, 'update', [{ rowId: id, before, after: row }]);
    await context.behaviours[resource.name]?.afterUpdate?.(context, row, before);
    return row;
  });
}

/** Runs one of the manifest's actions on a row. */
export function act<R extends Resource>(
  outer: Context,
  resource: R,
  id: number,
  action: string,
): Promise<RowOf<R>> {
  return inTransaction(outer, async (context) => {
    demand(context, action, resource);
    const handler = context.behaviours[resource.name]?.actions?.[action];
    if (!handler) {
      throw new Error(`${resource.name} has no handler for its action "${action}".`);
    }
    const extras = await handler(context, await read(context, resource, id));
    await record(context, resource, action, [{ rowId: id }]);
    return { ...(await read(context, resource, id)), ...extras };
  });
}
