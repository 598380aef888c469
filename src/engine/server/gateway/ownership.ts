import { and, eq } from 'drizzle-orm';
import type { Resource, RowOf } from '../../core/resource';
import { Code } from '../../core/wire/answer';
import { columnOf, hasId, tableOf } from '../database/tables';
import { Refusal } from '../refusal';
import type { Context } from './context';
import { notFound, readLocked, readMany } from './read';
import { ownScopeOf } from './scope';

function notOwn(): Refusal {
  return new Refusal(Code.forbidden, [
    '该记录不在您可修改的范围内',
    'The record is, or would be, outside what you may change',
  ]);
}

/** Before a write, this spares rows that the user only reads; after one, it undoes a move out of scope. */
export async function refuseUnlessOwn(
  { db, principal }: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<void> {
  const own = and(hasId(resource, ids), ownScopeOf(resource, principal));
  if (principal.viewer && (await db.$count(tableOf(resource), own)) < ids.length) {
    throw notOwn();
  }
}

/** Reads rows back after a write, and undoes it if one has left what the user may change. */
export async function readOwn<R extends Resource>(
  context: Context,
  resource: R,
  ids: readonly number[],
): Promise<RowOf<R>[]> {
  // Otherwise a user reads just what they may change.
  if (resource.access.alsoReadThrough) {
    await refuseUnlessOwn(context, resource, ids);
  }
  const rows = await readMany(context, resource, ids);
  if (rows.length < ids.length) {
    throw notOwn();
  }
  return rows;
}

/** A row that the user may change, locked until the transaction ends. */
export async function takeRow<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const [row] = await readLocked(context, resource, eq(columnOf(resource, 'id'), id));
  if (!row) {
    throw notFound(resource);
  }
  if (resource.access.alsoReadThrough) {
    await refuseUnlessOwn(context, resource, [id]);
  }
  return row;
}
