// Finds the records that may be of the same children as some rows, and asks the matcher. It ignores
// the user's scope, so nothing that it gives may be shown unchecked.
import { and, eq, isNotNull, ne, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Edition } from '@/config';
import { IDENTIFYING, type Sighting } from '@/dental/matching';
import { matchList, type Known, type Match } from '@/dental/matchList';
import type { Values } from '@/engine/core/resource';
import {
  byPinyin,
  columnIn,
  columnOf,
  columnsNamed,
  hasId,
  tableOf,
  takeTurn,
} from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { appoint, BookedBy } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import type { Case } from '../../calls';
import { caseColumn, notErased } from '../caseQueries';
import { formerIdentity } from '../tables';

export const SIGHTED = [
  ...IDENTIFYING,
  'grade',
  'className',
  'hospitalId',
  'schoolId',
  'modelId',
  'year',
] as const;

const OF_CASE = ['id', 'modelTypeId', 'yearType'] as const;

const STATE = ['status', 'consent'] as const;

/** A case, a booking, or what a case that is gone said. Only the first has `case`. */
export interface KnownRecord extends Known {
  readonly case?: Pick<Case, (typeof OF_CASE)[number]> &
    Partial<Pick<Case, (typeof STATE)[number]>>;
}

const UNKNOWN = Object.fromEntries(SIGHTED.map((name) => [name, null]));

/** Whatever `values` leaves out is unknown. */
export function toSighting(
  values: Partial<Sighting> & Pick<Sighting, 'name' | 'hospitalId'>,
): Sighting {
  const sighting: Values = { ...UNKNOWN };
  for (const name of SIGHTED) {
    sighting[name] = values[name] ?? null;
  }
  return sighting as unknown as Sighting;
}

/** Writes that may add a child take turns, so that the second finds the first's. Take it first. */
export function takeTurnToMatch({ db }: Context, edition: Edition): Promise<void> {
  return takeTurn(db, `children ${edition}`);
}

function holding(column: PgColumn, values: readonly unknown[]): SQL {
  // The cases' index of names is in pinyin order.
  const indexed = column.name === 'name' ? byPinyin(column) : column;
  const distinct = [...new Set(values)].filter((value) => value !== null);
  const type = sql.raw(column.getSQLType());
  return distinct.length === 0
    ? sql`false`
    : sql`${indexed} in (select unnest(${sql.param(distinct)}::${type}[]))`;
}

/** Every way in which `compare` can find two records alike, each served by an index. */
function resembling(column: (name: keyof Sighting) => PgColumn, rows: readonly Sighting[]): SQL[] {
  const shares = (name: keyof Sighting): SQL =>
    holding(
      column(name),
      rows.map((row) => row[name]),
    );
  const atHospital = and(shares('hospitalId'), or(shares('name'), shares('birthDate')));
  const atSchool = and(shares('schoolId'), shares('name'));
  return [shares('idCard'), shares('documentNumber'), shares('guardianPhone')].concat(
    atHospital ?? [],
    atSchool ?? [],
  );
}

/** All cases of the children who have one that resembles a row. */
async function knownCases(
  { db }: Context,
  edition: Edition,
  rows: readonly Sighting[],
  others: readonly KnownRecord[],
): Promise<KnownRecord[]> {
  const [table, childId] = [tableOf(caseResource), caseColumn('childId')];
  const found = resembling(caseColumn, rows).map(
    (where) => sql`select ${childId} from ${table} where ${where}`,
  );
  const alsoOf = sql`select unnest(${sql.param(others.map((one) => one.childId))}::integer[])`;
  const ofChildren = sql`${childId} = any(array(${sql.join([...found, alsoOf], sql` union `)}))`;
  return (await db
    .select({
      ...columnsNamed(caseResource, [...SIGHTED, 'childId']),
      gone: sql<boolean>`false`,
      case: columnsNamed(caseResource, OF_CASE),
    })
    .from(table)
    .where(and(ofChildren, notErased, eq(caseColumn('edition'), edition)))) as KnownRecord[];
}

async function knownBookings(
  { db }: Context,
  edition: Edition,
  rows: readonly Sighting[],
): Promise<KnownRecord[]> {
  const phones = rows.map(({ guardianPhone }) => guardianPhone);
  const found = await db
    .select(columnsNamed(appoint, ['childId', 'name', 'guardianPhone', 'hospitalId']))
    .from(tableOf(appoint))
    .where(
      and(
        holding(columnOf(appoint, 'guardianPhone'), phones),
        eq(columnOf(appoint, 'edition'), edition),
        // Anybody can type a name and a phone, so such a booking tells of no child until they come.
        or(
          ne(columnOf(appoint, 'bookedBy'), BookedBy.unproved),
          isNotNull(columnOf(appoint, 'arrivedAt')),
        ),
      ),
    );
  return found.map((row) => Object.assign({ gone: false }, UNKNOWN, row) as unknown as KnownRecord);
}

function goneRecords(
  { db }: Context,
  edition: Edition,
  rows: readonly Sighting[],
): Promise<KnownRecord[]> {
  const alike = or(...resembling((name) => columnIn(formerIdentity, name), rows));
  return db
    .select()
    .from(formerIdentity)
    .where(and(eq(formerIdentity.gone, true), eq(formerIdentity.edition, edition), alike));
}

/** The records of every child who may be one of the rows. */
export async function knownRecords(
  context: Context,
  edition: Edition,
  rows: readonly Sighting[],
): Promise<KnownRecord[]> {
  const others = [
    ...(await knownBookings(context, edition, rows)),
    ...(await goneRecords(context, edition, rows)),
  ];
  return [...(await knownCases(context, edition, rows, others)), ...others];
}

/**
 * Adds how far their cases have come. Only those that a row may be need it: if a rehearsal read it of
 * every child with the same birthday, any exam at the hospital would outdate that rehearsal.
 */
export async function addStates({ db }: Context, records: readonly KnownRecord[]): Promise<void> {
  const cases = new Map(records.flatMap(({ case: one }) => (one ? [[one.id, one]] : [])));
  if (cases.size > 0) {
    const states = await db
      .select(columnsNamed(caseResource, ['id', ...STATE]))
      .from(tableOf(caseResource))
      .where(hasId(caseResource, [...cases.keys()]));
    states.forEach((state) => Object.assign(cases.get(state.id as number) ?? {}, state));
  }
}

export async function matchChildren(
  context: Context,
  edition: Edition,
  rows: readonly Sighting[],
): Promise<Match<KnownRecord>[]> {
  return matchList(rows, await knownRecords(context, edition, rows));
}
