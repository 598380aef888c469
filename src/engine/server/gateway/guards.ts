// The checks around a write: that the row is writable, and is not stale.
import { and, eq } from 'drizzle-orm';
import type { Label } from '@/config';
import { conditionForRight, rightLabel } from '../../core/actions';
import { testedFields, whyNot } from '../../core/conditions';
import type { Resource, Row, RowOf, Values } from '../../core/resource';
import { columnOf, hasId, resources, tableOf } from '../database';
import { Code, Refusal } from '../refusal';
import type { Context } from './context';
import { notFound, readLocked, readMany } from './read';
import { writableScope } from './scope';

function notWritable(): Refusal {
  return new Refusal(Code.forbidden, [
    '该记录不在您可修改的范围内',
    'The record is, or would be, outside what you may change',
  ]);
}

/**
 * Before a write, this protects rows that the user may only read. After one, it rolls back a change
 * that has moved a row out of the user's scope.
 */
export async function refuseUnlessWritable(
  { db, principal }: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<void> {
  const writable = and(hasId(resource, ids), writableScope(resource, principal));
  if (principal.viewer && (await db.$count(tableOf(resource), writable)) < ids.length) {
    throw notWritable();
  }
}

/** Reads rows back after a write, and rolls it back if one of them is no longer writable. */
export async function readWritable<R extends Resource>(
  context: Context,
  resource: R,
  ids: readonly number[],
): Promise<RowOf<R>[]> {
  // Without `alsoReadThrough` the readable rows are the writable ones, so the read below is the check.
  if (resource.access.alsoReadThrough) {
    await refuseUnlessWritable(context, resource, ids);
  }
  const rows = await readMany(context, resource, ids);
  if (rows.length < ids.length) {
    throw notWritable();
  }
  return rows;
}

/** A row that the user may change, locked until the transaction ends. */
export async function lockWritableRow<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const [row] = await readLocked(context, resource, eq(columnOf(resource, 'id'), id));
  if (!row) {
    throw notFound(resource);
  }
  if (resource.access.alsoReadThrough) {
    await refuseUnlessWritable(context, resource, [id]);
  }
  return row;
}

export function stale({ version, updatedBy, updatedAt }: Row): Refusal {
  const reason: Label = [
    `该记录已被${updatedBy}修改，本次修改未保存`,
    `${updatedBy} has changed this record, so your changes were not saved`,
  ];
  return new Refusal(Code.conflict, reason, { stale: { version, updatedBy, updatedAt } });
}

export function obstacleTo(resource: Resource, right: string, row: Values): Label | undefined {
  const when = conditionForRight(resource, right);
  return when && whyNot(when, testedFields(resource, resources), row);
}

/** Refuses an edit, a deletion or an action on a row that its `when` does not hold for. */
export function refuseUnlessApplies(resource: Resource, right: string, row: Row): void {
  const reason = obstacleTo(resource, right, row);
  if (reason) {
    const [zh, en] = rightLabel(resource, right);
    throw new Refusal(Code.conflict, [
      `“${row.displayName}”不能${zh}：${reason[0]}`,
      `“${en}” does not apply to “${row.displayName}”: ${reason[1]}`,
    ]);
  }
}
