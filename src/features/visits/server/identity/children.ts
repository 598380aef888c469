// Writes the rows of children. They only repeat what a case or a booking says, whose own write is
// checked and logged, so they skip the gateway. They name no author, who may be another hospital's.
import { eq, sql } from 'drizzle-orm';
import { idsOf, pick, SYSTEM } from '@/config';
import type { Sighting } from '@/dental/matching';
import { hasId, insertRows, tableOf } from '@/engine/server/database';
import { assign, readLocked, type Context } from '@/engine/server/gateway';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { formerIdentity } from '../tables';
import { SIGHTED, toSighting } from './known';

type Details = Pick<Sighting, 'name' | 'gender' | 'birthDate'>;

const DETAILS = ['name', 'gender', 'birthDate'] as const;

/** Gives the new children's ids, in order. */
export function addChildren(
  { db }: Context,
  edition: string,
  rows: readonly Details[],
): Promise<number[]> {
  const details = rows.map((row) => pick(row, ...DETAILS));
  const preset = { edition, createdBy: SYSTEM[0], updatedBy: SYSTEM[0] };
  return insertRows(db, tableOf(child), details, preset);
}

/** Gives each row's child that row's details. */
export async function describeChildren(
  { db }: Context,
  rows: readonly (Details & { readonly childId: number })[],
): Promise<void> {
  const column = (name: keyof (typeof rows)[number]): unknown =>
    sql.param(rows.map((row) => row[name]));
  if (rows.length > 0) {
    await db.execute(sql`
      update ${tableOf(child)} as stored
      set (name, gender, birth_date, version, updated_at) = (given.name, given.gender, given.birth_date, version + 1, now())
      from unnest(${column('childId')}::integer[], ${column('name')}::text[], ${column('gender')}::integer[], ${column('birthDate')}::date[])
        as given (id, name, gender, birth_date)
      where stored.id = given.id
        and (stored.name, stored.gender, stored.birth_date) is distinct from (given.name, given.gender, given.birth_date)`);
  }
}

type Former = Parameters<typeof toSighting>[0] &
  Pick<typeof formerIdentity.$inferInsert, 'childId' | 'caseId' | 'bookingId' | 'edition' | 'gone'>;

/** Keeps what cases or bookings said of a child before they were changed or deleted. */
export async function rememberFormer({ db }: Context, rows: readonly Former[]): Promise<void> {
  await insertRows(
    db,
    formerIdentity,
    rows.map(({ childId, caseId = null, bookingId = null, edition, gone, ...row }) =>
      Object.assign(pick(toSighting(row), ...SIGHTED), {
        childId,
        caseId,
        bookingId,
        edition,
        gone,
      }),
    ),
  );
}

/** What a child brought to the one that it joined. */
export interface Joined {
  readonly caseIds: number[];
  readonly bookingIds: number[];
  readonly formerIds: number[];
}

/** Whether both children have a case in one round, where a child may count only once. */
export async function shareRound(
  { db }: Context,
  oneId: number,
  otherId: number,
): Promise<boolean> {
  const { rows } = await db.execute(sql`
    select from ${tableOf(caseResource)} as one
    join ${tableOf(caseResource)} as other using (model_type_id, year, year_type)
    where one.child_id = ${oneId} and other.child_id = ${otherId}`);
  return rows.length > 0;
}

/** Gives all records of one child to another, with whom they share no round. */
export async function joinChildren(
  system: Context,
  fromId: number,
  intoId: number,
): Promise<Joined> {
  const cases = await readLocked(system, caseResource, hasId(caseResource, [fromId], 'childId'));
  const bookings = await readLocked(system, appoint, hasId(appoint, [fromId], 'childId'));
  const emptied = await readLocked(system, child, hasId(child, [fromId]));
  await assign(system, caseResource, cases, { childId: intoId }, 'merge');
  await assign(system, appoint, bookings, { childId: intoId }, 'merge');
  await assign(system, child, emptied, { mergedIntoId: intoId }, 'merge');
  const formers = await system.db
    .update(formerIdentity)
    .set({ childId: intoId })
    .where(eq(formerIdentity.childId, fromId))
    .returning({ id: formerIdentity.id });
  return { caseIds: idsOf(cases), bookingIds: idsOf(bookings), formerIds: idsOf(formers) };
}
