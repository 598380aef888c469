// Takes cases out of every list and count, and brings them back as they were.
import { and, eq, getTableColumns, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import { pick } from '@/config';
import { isReferring } from '@/engine/core/fields';
import { fieldEntries } from '@/engine/core/resource';
import { attachment, columnOf, hasId, resources, tableOf } from '@/engine/server/database';
import {
  assign,
  readLocked,
  record,
  removeMany,
  runWrite,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { merge } from '@/resources/merge';
import { referral } from '@/resources/referral';
import type { SetAside, Stored } from './tables';

/** The cases must be locked. A revisit that stays lets go of its first visit. */
export async function setAside(
  system: Context,
  mergeId: number,
  ids: readonly number[],
): Promise<SetAside> {
  const { db } = system;
  const table = tableOf(caseResource);
  const { rows } = await db.execute<{ stored: Stored }>(
    sql`select to_jsonb(${table}) as stored from ${table} where ${hasId(caseResource, ids)}`,
  );
  const bookings = await readLocked(system, appoint, hasId(appoint, ids, 'caseId'));
  const referrals = await readLocked(system, referral, hasId(referral, ids, 'caseId'));
  const files = await db
    .select({ key: attachment.key, rowId: attachment.rowId, public: attachment.public })
    .from(attachment)
    .where(and(eq(attachment.resource, caseResource.name), inArray(attachment.rowId, [...ids])));
  const revisits = await readLocked(system, caseResource, hasId(caseResource, ids, 'firstCaseId'));
  const staying = revisits.filter(({ id }) => !ids.includes(id));
  await assign(system, caseResource, staying, { firstCaseId: null }, 'followUp');
  if (ids.length > 0) {
    await removeMany(system, caseResource, hasId(caseResource, ids));
  }
  for (const file of files) {
    await db.insert(attachment).values({ ...file, resource: merge.name, rowId: mergeId });
  }
  return {
    cases: rows.map(({ stored }) => stored),
    bookings: bookings.map((row) => pick(row, 'id', 'caseId')),
    answers: referrals
      .filter(({ answeredAt }) => answeredAt)
      .map((row) => pick(row, 'caseId', 'answer', 'answeredBy', 'answeredAt')),
    files,
  };
}

/** It has no `names`. */
export function asCase(stored: Stored): Case {
  const columns = Object.entries(getTableColumns(tableOf(caseResource)));
  return Object.fromEntries(columns.map(([key, { name }]) => [key, stored[name] ?? null])) as Case;
}

async function refuseIfOrphaned({ db }: Context, row: Case): Promise<void> {
  for (const [name, field] of fieldEntries(caseResource.fields, isReferring)) {
    const target = resources.named(field.target);
    const ids = [row[name] ?? []].flat() as number[];
    if (ids.length > 0 && (await db.$count(tableOf(target), hasId(target, ids))) < ids.length) {
      const [zh, en] = field.label;
      throw new Refusal(Code.conflict, [
        `不能撤销合并：要恢复的个案的“${zh}”已被删除`,
        `The merge cannot be undone. The “${en}” of a case that would come back has been deleted`,
      ]);
    }
  }
}

/** A column that was added since the case was set aside takes its default. */
export async function bringBackCase(system: Context, stored: Stored): Promise<void> {
  await refuseIfOrphaned(system, asCase(stored));
  const table = tableOf(caseResource);
  const columns = Object.values(getTableColumns(table)).filter(({ name }) => name in stored);
  const names = sql.raw(columns.map(({ name }) => `"${name}"`).join());
  await runWrite(system, caseResource, [], async () => {
    await system.db.execute(sql`
      insert into ${table} (${names})
      select ${names} from jsonb_populate_record(null::${table}, ${JSON.stringify(stored)})`);
    return [stored.id];
  });
  await record(system, caseResource, 'undo', [{ rowId: stored.id }]);
}

export function heldBy(mergeIds: readonly number[]): SQL | undefined {
  return and(eq(attachment.resource, merge.name), inArray(attachment.rowId, [...mergeIds]));
}

/** Gives the cases that have come back their photos, bookings and referrals' outcomes. */
export async function reattach(
  system: Context,
  mergeId: number,
  { files, bookings, answers = [] }: SetAside,
): Promise<void> {
  await system.db.delete(attachment).where(heldBy([mergeId]));
  for (const file of files) {
    await system.db.insert(attachment).values({ ...file, resource: caseResource.name });
  }
  for (const { caseId, ...said } of answers) {
    const rows = await readLocked(system, referral, hasId(referral, [caseId], 'caseId'));
    await assign(system, referral, rows, said, 'undo');
  }
  for (const { id, caseId } of bookings) {
    const loose = and(hasId(appoint, [id]), isNull(columnOf(appoint, 'caseId')));
    await assign(system, appoint, await readLocked(system, appoint, loose), { caseId }, 'undo');
  }
}
