// Keeps children's referrals true to their exams and bookings, in the transaction of each write.
// It writes the table itself, since no user may, and an import must cost the same few statements.
import { sql, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf, pick, SYSTEM } from '@/config';
import { Status } from '@/dental/case';
import { referralOf, type ReferredExam, type Visit } from '@/dental/referralRules';
import { isStanding } from '@/dental/report';
import { CONDITIONS } from '@/dental/teeth';
import type { Resource, RowOf, Values } from '@/engine/core/resource';
import {
  columnOf,
  hasId,
  idArray,
  insertRows,
  literalNumber,
  runFor,
  tableOf,
  updateRows,
  type Database,
} from '@/engine/server/database';
import { lockRows, record, runWrite, systemPrincipal, type Context } from '@/engine/server/gateway';
import { keepingTally } from '@/features/statistics/server';
import type { Case } from '@/features/visits/calls';
import { appoint, Booking } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { referral } from '@/resources/referral';

const COPIED = [
  'name',
  'guardianPhone',
  'schoolId',
  'schoolType',
  'grade',
  'className',
  'examDate',
  'modelId',
  'hospitalId',
  'modelTypeId',
  'year',
  'yearType',
  'erasedAt',
] as const;

const WEIGHED = [
  'childId',
  'teeth',
  'status',
  'verify',
  'fluorideApplied',
  'countedInId',
  'earlierReviews',
] as const;

/** All that a referral takes from its case. */
export const FOLLOWED: readonly string[] = [...COPIED, ...WEIGHED];

const OWN = ['teeth', 'status', 'source', 'bookedFor', 'answer', 'answeredBy', 'answeredAt'];

type Stored = RowOf<typeof referral>;
type Exam = Pick<Case, 'id' | (typeof COPIED | typeof WEIGHED)[number]> & { stored: Stored | null };

const DECAY_CODES = [CONDITIONS.caries, CONDITIONS.filledWithCaries]
  .flatMap(({ permanent, primary }) => [`@ == "${permanent}"`, `@ == "${primary}"`])
  .join(' || ');

const HAS_DECAY = sql.raw(`this.teeth @? '$.*.code ? (${DECAY_CODES})'`);
const EXAMINED = sql`status <> ${literalNumber(Status.notExamined)}`;

/**
 * Locks the children whose referrals may depend on these cases, and gives their ids. With the lock,
 * two writes about one child never each work from a stale copy of the other.
 */
export async function childrenOfCases(db: Database, ids: readonly number[]): Promise<number[]> {
  const cases = tableOf(caseResource);
  const concerned = sql`
    select child_id from ${cases} as this where this.id = any(${idArray(ids)}) and (
      ${HAS_DECAY}
      or (select true from ${tableOf(referral)} where case_id = this.id)
      or (select true from ${cases} where child_id = this.child_id and id <> this.id and ${EXAMINED} limit 1))`;
  return ids.length > 0 ? lockChildren(db, ids, concerned) : [];
}

/** As `childrenOfCases`, for bookings. */
export async function childrenOfBookings(db: Database, ids: readonly number[]): Promise<number[]> {
  const booked = sql`select child_id from ${tableOf(appoint)} where ${hasId(appoint, ids)}`;
  return ids.length > 0 ? lockChildren(db, ids, booked) : [];
}

async function lockChildren(db: Database, ids: readonly number[], chosen: SQL): Promise<number[]> {
  const locking = sql`select id from ${tableOf(child)} where id = any(array(${chosen})) order by id for no key update`;
  return idsOf(await runFor<{ id: number }>(db, ids, locking));
}

/** Some fields as a JSON object, with instants written as a row has them. */
function asJson(resource: Resource, names: readonly string[]): SQL {
  const pairs = [...new Set(['id', ...names])].map((name) => {
    const column = columnOf(resource, name);
    const value = name.endsWith('At')
      ? sql`to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`
      : column;
    return sql`${sql.raw(`'${name}'`)}, ${value}`;
  });
  return sql`json_build_object(${sql.join(pairs, sql`, `)})`;
}

interface Loaded {
  readonly exam: ReferredExam;
  readonly row: Exam;
  readonly visits: readonly Visit[];
}

/** The children's exams, and any cleared one that still has a referral. */
export async function loadExams(db: Database, childIds: readonly number[]): Promise<Loaded[]> {
  const rows = await runFor<{ found: Exam; stored: Stored | null; visits: Visit[] | null }>(
    db,
    childIds,
    sql`
    select ${asJson(caseResource, FOLLOWED)} as found,
      (select ${asJson(referral, [...COPIED, ...OWN, 'caseId', 'createdAt'])} from ${tableOf(referral)}
        where case_id = ${columnOf(caseResource, 'id')}) as stored,
      (select json_agg(${asJson(appoint, ['hospitalId', 'date', 'arrivedAt', 'updatedAt'])})
        from ${tableOf(appoint)} where child_id = ${columnOf(caseResource, 'childId')}
          and status = ${literalNumber(Booking.booked)} and model_id is null) as visits
    from ${tableOf(caseResource)} where ${hasId(caseResource, childIds, 'childId')}`,
  );
  return rows.map(({ found, stored, visits }) => ({
    row: { ...found, stored },
    exam: { ...found, teeth: isStanding(found) ? found.teeth : null, stored: stored ?? undefined },
    visits: visits ?? [],
  }));
}

interface Difference {
  readonly caseId: number;
  readonly before: Stored | null;
  readonly after?: Values;
}

function differences(ofChild: readonly Loaded[]): Difference[] {
  const exams = ofChild.map(({ exam }) => exam);
  return ofChild.flatMap(({ exam, row, visits }) => {
    const due = referralOf(exam, exams, visits);
    const after: Values | undefined = due && { ...pick(row, ...COPIED), ...due, caseId: row.id };
    const before = row.stored;
    const isSame =
      before && after
        ? Object.keys(after).every((name) => after[name] === before[name])
        : !before && !after;
    return isSame ? [] : { caseId: row.id, before, after };
  });
}

async function write({ db }: Context, changes: readonly Difference[]): Promise<number[]> {
  const table = tableOf(referral);
  const goneIds = changes.flatMap(({ before, after }) => (before && !after ? before.id : []));
  if (goneIds.length > 0) {
    await db.delete(table).where(hasId(referral, goneIds));
  }
  const revised = changes.flatMap(({ before, after }) =>
    before && after ? { ...after, id: before.id } : [],
  );
  await updateRows(db, table, revised);
  const added = changes.flatMap(({ before, after }) => (!before && after ? [after] : []));
  return insertRows(db, table, added, { createdBy: SYSTEM[0], updatedBy: SYSTEM[0] });
}

/** The children must be locked. */
export async function followChildren(outer: Context, childIds: readonly number[]): Promise<void> {
  const loaded = childIds.length > 0 ? await loadExams(outer.db, [...new Set(childIds)]) : [];
  const changes = [...groupedBy(loaded, ({ row }) => row.childId).values()].flatMap(differences);
  if (changes.length === 0) {
    return;
  }
  // The write that led here may be another hospital's, whose staff this one's history must not name.
  const { edition, realm } = outer.principal;
  const system = { ...outer, principal: { ...systemPrincipal(SYSTEM[0]), edition, realm } };
  const ids = changes.flatMap(({ before }) => before?.id ?? []);
  const store = (): Promise<number[]> =>
    runWrite(system, referral, ids, () => write(system, changes)).then(() => []);
  const recounted = changes
    .filter(({ before, after }) => (before?.status === 'treated') !== (after?.status === 'treated'))
    .map(({ caseId }) => caseId);
  if (recounted.length > 0) {
    await lockRows(system, caseResource, hasId(caseResource, recounted));
    await keepingTally(system.db, recounted, store);
  } else {
    await store();
  }
  const moves = changes.flatMap(({ before, after }) =>
    before && after && before.status !== after.status
      ? { rowId: before.id, before: pick(before, 'status'), after: pick(after, 'status') }
      : [],
  );
  await record(system, referral, 'update', moves);
}

export async function followCases(context: Context, ids: readonly number[]): Promise<void> {
  await followChildren(context, await childrenOfCases(context.db, ids));
}
