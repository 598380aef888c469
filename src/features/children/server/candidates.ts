// Finds the pairs of records that are worth comparing, without comparing all with all.
import { and, sql, type SQL } from 'drizzle-orm';
import type { Sighting } from '@/dental/matching';
import { tableOf } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { notErased } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { distinctPair } from './tables';

/** As many as take a few seconds. */
const MAX_CASES = 150_000;
const MAX_PAIRS = 30_000;

export interface Seen extends Sighting {
  readonly childId: number;
  readonly caseId: number | null;
  readonly bookingId: number | null;
}

export interface Search {
  readonly cases: SQL | undefined;
  readonly bookings: SQL | undefined;
  /** The pairs that were told apart, in place of the others. */
  readonly distinct: boolean;
}

function seen({ cases, bookings }: Search): SQL {
  return sql`
    select child_id as "childId", id as "caseId", null::integer as "bookingId", name, gender,
      birth_date as "birthDate", id_card as "idCard", document_type as "documentType",
      document_number as "documentNumber", guardian_phone as "guardianPhone", grade,
      class_name as "className", hospital_id as "hospitalId", school_id as "schoolId",
      model_id as "modelId", year, import_id as "importId"
    from ${tableOf(caseResource)} where ${and(cases, notErased)}
    union all
    select child_id, null, id, name, null, null, null, null, null, guardian_phone, null, null,
      hospital_id, null, null, null, null
    from ${tableOf(appoint)} where ${bookings ?? sql`true`}`;
}

const WITHOUT_NUMBER = 'one."idCard" is null';
const NO_OTHER_SCHOOL = `(one."schoolId" = other."schoolId"
  and one.year - one.grade = other.year - other.grade) is not false`;

/**
 * Records that `compare` finds alike share a number. Or one has no ID number, and they share two of
 * name, birth date, phone and class; with only the last two, a booking would need a class.
 */
const BLOCKS: readonly (readonly [columns: string, condition: string])[] = [
  ['"idCard"', 'true'],
  ['"documentType", "documentNumber"', 'true'],
  ['name, "birthDate"', WITHOUT_NUMBER],
  ['name, "guardianPhone"', WITHOUT_NUMBER],
  ['"birthDate", "guardianPhone"', WITHOUT_NUMBER],
  ['name, "className", "hospitalId"', `${WITHOUT_NUMBER} and ${NO_OTHER_SCHOOL}`],
  ['"birthDate", "className", "hospitalId"', `${WITHOUT_NUMBER} and ${NO_OTHER_SCHOOL}`],
];

function sharing([columns, condition]: (typeof BLOCKS)[number]): SQL {
  return sql.raw(`
    select one."childId" as one_id, other."childId" as other_id, to_json(one) as one, to_json(other) as other
    from seen as one join seen as other using (${columns})
    where one."childId" <> other."childId" and (one."importId" = other."importId") is not true and ${condition}`);
}

/** By all their cases, two children are rows of one list, or have only ID numbers that differ. */
function plainlyTwo(): SQL {
  return sql`(
    select bool_or(one.import_id = other.import_id) or bool_and(one.id_card <> other.id_card)
    from ${tableOf(caseResource)} as one, ${tableOf(caseResource)} as other
    where one.child_id = pair.one_id and other.child_id = pair.other_id)`;
}

/** Undefined if there are too many. A pair of records may come more than once. */
export async function findCandidates(
  { db }: Context,
  search: Search,
): Promise<{ one: Seen; other: Seen }[] | undefined> {
  const { rows: excess } = await db.execute(
    sql`select from ${tableOf(caseResource)} where ${search.cases ?? sql`true`} offset ${MAX_CASES} limit 1`,
  );
  if (excess.length > 0) {
    return undefined;
  }
  const { rows } = await db.execute<{ one: Seen; other: Seen }>(sql`
    with seen as materialized (${seen(search)}),
      pair as materialized (${sql.join(BLOCKS.map(sharing), sql` union all `)})
    select one, other from pair
    where ${plainlyTwo()} is not true and ${search.distinct}::boolean = exists (
      select from ${distinctPair} as told
      where (told.one_id, told.other_id) = (least(pair.one_id, pair.other_id), greatest(pair.one_id, pair.other_id)))
    limit ${MAX_PAIRS + 1}`);
  return rows.length > MAX_PAIRS ? undefined : rows;
}
