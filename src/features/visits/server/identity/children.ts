// Writes the rows of children. They only repeat what a case or a booking says, whose own write is
// checked and logged, so they skip the gateway. They name no author, who may be another hospital's.
import { sql } from 'drizzle-orm';
import { groupedBy, idsOf, pick, SYSTEM } from '@/config';
import type { Sighting } from '@/dental/matching';
import type { Row, Values } from '@/engine/core/resource';
import { hasId, idArray, insertRows, tableOf, type Database } from '@/engine/server/database';
import { assignEach, insertLater, later, readLocked, type Context } from '@/engine/server/gateway';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { formerIdentity } from '../tables';
import { SIGHTED, toSighting } from './known';

type Details = Pick<Sighting, 'name' | 'gender' | 'birthDate'>;

const DETAILS = ['name', 'gender', 'birthDate'] as const;

/** Gives the new children's ids, in order. */
export function addChildren(
  context: Context,
  edition: string,
  rows: readonly Details[],
): Promise<number[]> {
  const details = rows.map((row) => pick(row, ...DETAILS));
  const preset = { edition, createdBy: SYSTEM[0], updatedBy: SYSTEM[0] };
  return insertLater(context, tableOf(child), details, preset);
}

/** Gives each row's child that row's details. */
export async function describeChildren(
  context: Context,
  rows: readonly (Details & { readonly childId: number })[],
): Promise<void> {
  const column = (name: keyof (typeof rows)[number]): unknown =>
    sql.param(rows.map((row) => row[name]));
  if (rows.length > 0) {
    await later(context, ({ db }) =>
      db.execute(sql`
      update ${tableOf(child)} as stored
      set (name, gender, birth_date, version, updated_at) = (given.name, given.gender, given.birth_date, version + 1, now())
      from unnest(${column('childId')}::integer[], ${column('name')}::text[], ${column('gender')}::integer[], ${column('birthDate')}::date[])
        as given (id, name, gender, birth_date)
      where stored.id = given.id
        and (stored.name, stored.gender, stored.birth_date) is distinct from (given.name, given.gender, given.birth_date)`),
    );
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

/** By row: the other children whose case or booking it has been. */
export async function formerOwners(
  db: Database,
  key: 'caseId' | 'bookingId',
  rows: readonly { readonly id: number; readonly childId: number }[],
): Promise<Map<number, number[]>> {
  const formers = await db
    .select({ id: formerIdentity[key], childId: formerIdentity.childId })
    .from(formerIdentity)
    .where(sql`${formerIdentity.gone} and ${formerIdentity[key]} = any(${idArray(idsOf(rows))})`);
  const byRow = groupedBy(formers, ({ id }) => id);
  return new Map(
    rows.map((row) => [
      row.id,
      (byRow.get(row.id) ?? []).flatMap(({ childId }) => (childId === row.childId ? [] : childId)),
    ]),
  );
}

/** What a child brought to the one that it joined. */
export interface Joined {
  readonly caseIds: number[];
  readonly bookingIds: number[];
  readonly formerIds: number[];
}

/** Gives all records of each child `fromId` to the child that it maps to, with whom they share no round. */
export async function joinEach(
  system: Context,
  into: ReadonlyMap<number, number>,
): Promise<Joined> {
  const fromIds = [...into.keys()];
  const cases = await readLocked(system, caseResource, hasId(caseResource, fromIds, 'childId'));
  const bookings = await readLocked(system, appoint, hasId(appoint, fromIds, 'childId'));
  const emptied = await readLocked(system, child, hasId(child, fromIds));
  const joining = (before: Row): { before: Row; values: Values } => ({
    before,
    values: { childId: into.get(Number(before.childId)) },
  });
  await assignEach(system, caseResource, cases.map(joining), 'merge');
  await assignEach(system, appoint, bookings.map(joining), 'merge');
  const merged = emptied.map((before) => ({
    before,
    values: { mergedIntoId: into.get(before.id) },
  }));
  await assignEach(system, child, merged, 'merge');
  const { rows: formers } = await system.db.execute<{ id: number }>(sql`
    update ${formerIdentity} set child_id = into_id
    from unnest(${idArray(fromIds)}, ${idArray([...into.values()])}) as given (from_id, into_id)
    where child_id = from_id returning id`);
  return { caseIds: idsOf(cases), bookingIds: idsOf(bookings), formerIds: idsOf(formers) };
}

export function joinChildren(system: Context, fromId: number, intoId: number): Promise<Joined> {
  return joinEach(system, new Map([[fromId, intoId]]));
}
