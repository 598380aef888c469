import { and, arrayOverlaps, not, or, type SQL } from 'drizzle-orm';
import { joinWithCommas, verbatim, type Label } from '@/config';
import { isReferring, type ReferringField } from '../../core/fields';
import { fieldEntries, type Resource, type Row, type RowOf } from '../../core/resource';
import { columnOf, hasId, resources, rowsOfView, tableOf } from '../database';
import { Code, Refusal } from '../refusal';
import { releaseFiles } from './attachments';
import { record } from './audit';
import { demand, inTransaction, runChange, unrestricted, type Context } from './context';
import { lockWritableRow, refuseUnlessApplies } from './guards';
import { readAll, readLocked } from './read';
import { writableScope } from './scope';
import { assign } from './update';

/** The rows to delete, with the rows that they own, by resource. */
type Deletion = Map<Resource, Row[]>;

function deletedIds(deletion: Deletion, resource: Resource): number[] {
  return (deletion.get(resource) ?? []).map(({ id }) => id);
}

/** The rows of `resource` that will stay, but refer by a `chosen` field to one that will go. */
function referringTo(
  deletion: Deletion,
  resource: Resource,
  chosen: (field: ReferringField) => boolean,
): SQL | undefined {
  const conditions = fieldEntries(resource.fields, isReferring).flatMap(([name, field]) => {
    const ids = chosen(field) ? deletedIds(deletion, resources.named(field.target)) : [];
    if (ids.length === 0) {
      return [];
    }
    return field.kind === 'reference'
      ? hasId(resource, ids, name)
      : arrayOverlaps(columnOf(resource, name), ids);
  });
  return conditions.length === 0
    ? undefined
    : and(
        rowsOfView(resource),
        or(...conditions),
        not(hasId(resource, deletedIds(deletion, resource))),
      );
}

/** Locked rows cannot gain a new reference between the check and the deletion. */
async function lock({ db }: Context, resource: Resource, where: SQL): Promise<void> {
  await db
    .select({ id: columnOf(resource, 'id') })
    .from(tableOf(resource))
    .where(where)
    .for('update');
}

async function addOwnedRows(context: Context, deletion: Deletion): Promise<void> {
  let grew = false;
  for (const resource of resources.all) {
    const owned = referringTo(
      deletion,
      resource,
      (field) => field.kind === 'reference' && !!field.owned,
    );
    if (owned) {
      await lock(context, resource, owned);
      const rows = await readAll(unrestricted(context), resource, owned);
      deletion.set(resource, [...(deletion.get(resource) ?? []), ...rows]);
      grew ||= rows.length > 0;
    }
  }
  if (grew) {
    await addOwnedRows(context, deletion);
  }
}

async function emptyWeakReferences(system: Context, deletion: Deletion): Promise<void> {
  for (const resource of resources.all) {
    for (const [name, field] of Object.entries(resource.fields)) {
      const isWeak = field.kind === 'reference' && field.weak;
      const referring = isWeak && referringTo(deletion, resource, (each) => each === field);
      if (referring) {
        const rows = await readLocked(system, resource, referring);
        await assign(system, resource, rows, { [name]: null }, 'update');
      }
    }
  }
}

/** Gives counts and no names, since what refers to a row may lie outside the caller's scope. */
async function refuseIfNeeded({ db }: Context, subject: Label, deletion: Deletion): Promise<void> {
  const users: Label[] = [];
  for (const resource of resources.all) {
    const referring = referringTo(deletion, resource, () => true);
    const count = referring ? await db.$count(tableOf(resource), referring) : 0;
    if (count > 0) {
      users.push([`${count}条${resource.label[0]}记录`, `${resource.label[1]} (${count})`]);
    }
  }
  if (users.length > 0) {
    const [zh, en] = joinWithCommas(users);
    throw new Refusal(Code.conflict, [
      `${subject[0]}仍被${zh}使用，不能删除`,
      `${subject[1]} cannot be deleted. It is still used by: ${en}`,
    ]);
  }
}

async function removeRows(context: Context, resource: Resource, rows: Row[]): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await lock(context, resource, hasId(resource, ids));
  for (const row of rows) {
    refuseUnlessApplies(resource, 'delete', row);
    await context.behaviours[resource.name]?.beforeDelete?.(context, row);
  }
  const deletion: Deletion = new Map([[resource, rows]]);
  await addOwnedRows(context, deletion);
  await emptyWeakReferences(unrestricted(context), deletion);
  const subject = rows.length > 1 ? resource.label : verbatim(`“${rows[0]?.displayName}”`);
  await refuseIfNeeded(context, subject, deletion);
  // The foreign keys of owned rows cascade.
  await runChange(context, resource, ids, () =>
    context.db.delete(tableOf(resource)).where(hasId(resource, ids)),
  );
  for (const [each, gone] of deletion) {
    await releaseFiles(context, each, gone);
    const events = gone.map((before) => ({ rowId: before.id, before }));
    await record(context, each, 'delete', events);
    await context.behaviours[each.name]?.afterChanges?.(context, events);
  }
}

/** Deletes a row along with the rows it owns, unless anything else refers to one of them. */
export function remove<R extends Resource>(
  outer: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  return inTransaction(outer, async (context) => {
    demand(context, 'delete', resource);
    const row = await lockWritableRow(context, resource, id);
    await removeRows(context, resource, [row]);
    return row;
  });
}

/** As `remove`, for every row in scope that meets the condition. */
export function removeMany<R extends Resource>(
  outer: Context,
  resource: R,
  where: SQL | undefined,
): Promise<RowOf<R>[]> {
  return inTransaction(outer, async (context) => {
    demand(context, 'delete', resource);
    const rows = await readLocked(
      context,
      resource,
      and(writableScope(resource, context.principal), where),
    );
    await removeRows(context, resource, rows);
    return rows;
  });
}
