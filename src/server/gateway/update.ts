import { and, eq, sql } from 'drizzle-orm';
import { isId } from '../../manifest/parse';
import type { Resource, Row, RowOf, Values } from '../../manifest/resource';
import { columnOf, hasId, tableOf } from '../database/tables';
import { refuseProblems } from '../refusal';
import { holdFiles } from './attachments';
import { record } from './audit';
import { refusingDuplicates, stale } from './conflicts';
import { demand, inTransaction, type Context } from './context';
import { refuseUnlessOwn, takeRow } from './ownership';
import { prepare } from './prepare';
import { read } from './read';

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
    const before = await takeRow(context, resource, id);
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
    await refusingDuplicates(resource, statement);
    await refuseUnlessOwn(context, resource, [id]);
    const row = await read(context, resource, id);
    await holdFiles(context, resource, [row]);
    await record(context, resource, 'update', [{ rowId: id, before, after: row }]);
    await context.behaviours[resource.name]?.afterUpdate?.(context, row, before);
    return row;
  });
}

/**
 * Sets computed fields on rows that the caller has read locked. Their versions stay, since no edit
 * can overwrite such a field.
 */
export async function assign(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  values: Values,
  action: string,
): Promise<void> {
  if (rows.length > 0) {
    await context.db
      .update(tableOf(resource))
      .set(values)
      .where(
        hasId(
          resource,
          rows.map(({ id }) => id),
        ),
      );
    await record(
      context,
      resource,
      action,
      rows.map((before) => ({ rowId: before.id, before, after: { ...before, ...values } })),
    );
  }
}
