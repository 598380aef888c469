import { and, arrayOverlaps, not, or, type SQL } from 'drizzle-orm';
import { idsOf, joinWithCommas, verbatim, type Label } from '@/config';
import { isReferring, type ReferringField } from '../../core/fields';
import { fieldEntries, type Resource, type Row, type RowOf } from '../../core/resource';
import { columnOf, hasId, resources, rowsOfView, tableOf } from '../database';
import { Code, Refusal } from '../refusal';
import { releaseFiles } from './attachments';
import { record } from './audit';
import { demand, inTransaction, runChange, unrestricted, type Context } from './context';
import { lockWritableRow, obstacleTo, refuseUnlessApplies } from './guards';
import { later } from './planned';
import { readLocked, readMany } from './read';
import { writableScope } from './scope';
import { assign } from './update';

/** The rows to delete, with the rows that they own, by resource. */
type Deletion = Map<Resource, Row[]>;

function deletedIds(deletion: Deletion, resource: Resource): number[] {
  return idsOf(deletion.get(resource) ?? []);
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
async function lock({ db }: Context, resource: Resource, where: SQL): Promise<number[]> {
  const rows = await db
    .select({ id: columnOf(resource, 'id') })
    .from(tableOf(resource))
    .where(where)
    .for('update');
  return rows.map(({ id }) => id as number);
}

/** Asks the rows' `when.delete` and hooks. `owner` is what they go along with, if they are not the ones asked for. */
async function clear(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  owner?: Resource,
): Promise<void> {
  const behaviour = context.behaviours[resource.name];
  for (const row of rows) {
    // An owned row may lie outside the caller's scope, so its name is not told.
    const reason = owner && obstacleTo(resource, 'delete', row);
    if (reason) {
      throw new Refusal(Code.conflict, reason);
    }
    refuseUnlessApplies(resource, 'delete', row);
  }
  await behaviour?.beforeDeletions?.(context, rows, owner);
  for (const row of rows) {
    await behaviour?.beforeDelete?.(context, row, owner);
  }
}

async function addOwnedRows(
  context: Context,
  owner: Resource,
  subject: Label,
  deletion: Deletion,
): Promise<void> {
  let grew = false;
  for (const resource of resources.stored) {
    const owned = referringTo(
      deletion,
      resource,
      (field) => field.kind === 'reference' && !!field.owned,
    );
    if (owned) {
      const ids = await lock(context, resource, owned);
      const rows = await readMany(unrestricted(context), resource, ids);
      if (rows.length > 0) {
        await clear(context, resource, rows, owner).catch((error: unknown) => {
          throw error instanceof Refusal ? heldBy(subject, resource, error) : error;
        });
        deletion.set(resource, [...(deletion.get(resource) ?? []), ...rows]);
        grew = true;
      }
    }
  }
  if (grew) {
    await addOwnedRows(context, owner, subject, deletion);
  }
}

function heldBy([zh, en]: Label, { label }: Resource, { code, reason }: Refusal): Refusal {
  return new Refusal(code, [
    `${zh}不能删除，因为它有不能删除的${label[0]}：${reason[0]}`,
    `${en} cannot be deleted, since one of its ${label[1].toLowerCase()} records cannot: ${reason[1]}`,
  ]);
}

async function emptyWeakReferences(system: Context, deletion: Deletion): Promise<void> {
  for (const resource of resources.stored) {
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
  for (const resource of resources.stored) {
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
  if (rows.length === 0) {
    return;
  }
  const these = hasId(resource, idsOf(rows));
  const subject = rows.length > 1 ? resource.label : verbatim(`“${rows[0]?.displayName}”`);
  const report = (done: number): void =>
    context.progress?.({ stage: ['正在删除', 'Deleting'], done, total: 4 });
  report(0);
  await lock(context, resource, these);
  await clear(context, resource, rows);
  const deletion: Deletion = new Map([[resource, rows]]);
  await addOwnedRows(context, resource, subject, deletion);
  report(1);
  await later(context, async (now) => {
    // What still refers to the rows is known only once the hooks' own writes are made.
    await emptyWeakReferences(unrestricted(now), deletion);
    await refuseIfNeeded(now, subject, deletion);
    report(2);
    // The foreign keys of owned rows cascade, so one statement is the write of every resource.
    await [...deletion].reduce(
      (inner, [each, gone]) =>
        () =>
          runChange(now, each, idsOf(gone), inner),
      async (): Promise<void> => {
        await now.db.delete(tableOf(resource)).where(these);
      },
    )();
    report(3);
  });
  for (const [each, gone] of deletion) {
    const behaviour = context.behaviours[each.name];
    const events = gone.map((before) => ({ rowId: before.id, before }));
    await record(context, each, 'delete', events);
    await later(context, async (now) => {
      await releaseFiles(now, each, gone);
      for (const row of gone) {
        await behaviour?.afterDelete?.(now, row);
      }
      await behaviour?.afterChanges?.(now, events);
    });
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

/** The deletion that a user asks for, to which a feature may add rules of its own. */
export function removeAsked(context: Context, resource: Resource, id: number): Promise<Row> {
  return (
    context.behaviours[resource.name]?.removeAsked?.(context, id) ?? remove(context, resource, id)
  );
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
