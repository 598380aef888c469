// The children who may be one, for an admin to merge or to tell apart.
import { and, eq, inArray, sql } from 'drizzle-orm';
import { groupedBy } from '@/config';
import { compare, IDENTIFYING, numbersAgree } from '@/dental/matching';
import { NOT_A_FLAG } from '@/engine/core/problems';
import { only } from '@/engine/core/record';
import { hasId, idsWhere, tableOf } from '@/engine/server/database';
import {
  inTransaction,
  readableScope,
  readAll,
  record,
  type Context,
} from '@/engine/server/gateway';
import {
  listFilters,
  parseSlice,
  type Filter,
  type Parameters,
} from '@/engine/server/gateway/filters';
import { refuseProblems } from '@/engine/server/refusal';
import { caseColumn } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { model } from '@/resources/model';
import { REASONS, type Description, type Duplicate, type Duplicates, type Reason } from '../calls';
import { findCandidates, type Seen } from './candidates';
import { describeBooking, describeCase } from './describe';
import { readPair } from './plan';
import { distinctPair } from './tables';

interface Found {
  readonly sides: readonly [Seen, Seen];
  readonly reason: Reason;
  /** Lower is likelier. */
  readonly rank: number;
}

function reasonFor(one: Seen, other: Seen): Reason | undefined {
  const numbers = numbersAgree(one, other);
  if (numbers && one.name !== other.name) {
    return 'number';
  }
  const { verdict } = compare(one, other);
  const isNamesake =
    numbers === undefined &&
    one.birthDate !== null &&
    (['name', 'gender', 'birthDate'] as const).every((name) => one[name] === other[name]);
  return verdict === 'new' ? (isNamesake ? 'namesake' : undefined) : verdict;
}

/** Each pair of children once, by their likeliest records. */
function judged(candidates: readonly { one: Seen; other: Seen }[]): Found[] {
  const found = candidates.flatMap(({ one, other }): Found | [] => {
    const reason = reasonFor(one, other);
    const sides = one.childId < other.childId ? ([one, other] as const) : ([other, one] as const);
    const rank = Object.keys(REASONS).indexOf(reason ?? '') * 100 - compare(one, other).weight;
    return reason ? { sides, reason, rank } : [];
  });
  const order = ({ rank, sides: [one, other] }: Found): number[] => [
    rank,
    -other.childId,
    -one.childId,
    -(other.caseId ?? 0),
    -(one.caseId ?? 0),
  ];
  found.sort((left, right) => {
    const rightOrder = order(right);
    const gaps = order(left).map((value, at) => value - (rightOrder[at] ?? 0));
    return gaps.find(Boolean) ?? 0;
  });
  const byPair = groupedBy(found, ({ sides }) => sides.map(({ childId }) => childId).join());
  return [...byPair.values()].map(([best]) => best);
}

function differing([one, other]: Found['sides']): Duplicate['differing'] {
  const differs = (name: keyof Seen): boolean =>
    one[name] !== null && other[name] !== null && one[name] !== other[name];
  const sameIntake = (one.year ?? 0) - (one.grade ?? 0) === (other.year ?? 0) - (other.grade ?? 0);
  const otherGrade = one.grade !== null && other.grade !== null && !sameIntake;
  return [
    ...IDENTIFYING.filter(differs),
    ...(differs('className') || otherGrade ? (['className'] as const) : []),
    ...(differs('schoolId') ? (['school'] as const) : []),
    ...(differs('hospitalId') ? (['hospital'] as const) : []),
  ];
}

async function described(context: Context, page: readonly Found[]): Promise<Duplicate[]> {
  const ids = (key: 'caseId' | 'bookingId'): number[] =>
    page.flatMap(({ sides }) => sides.flatMap((side) => side[key] ?? []));
  const cases = await readAll(context, caseResource, hasId(caseResource, ids('caseId')));
  const bookings = await readAll(context, appoint, hasId(appoint, ids('bookingId')));
  const describe = ({ caseId, bookingId }: Seen): Description[] => [
    ...cases.filter(({ id }) => id === caseId).map(describeCase),
    ...bookings.filter(({ id }) => id === bookingId).map(describeBooking),
  ];
  return page.flatMap(({ sides, reason }) => {
    const [one, other] = sides.flatMap(describe);
    return one && other
      ? { reason, sides: [one, other] as const, differing: differing(sides) }
      : [];
  });
}

function placeFilters(): Record<string, Filter> {
  const places = ['schoolId', 'hospitalId', 'regionCode'];
  const filters = listFilters(tableOf(model), Object.entries(model.fields), []);
  return only(filters, (name) => places.includes(name));
}

export async function listDuplicates(context: Context, query: Parameters): Promise<Duplicates> {
  const { principal } = context;
  const { distinct = 'false', ...rest } = query;
  refuseProblems(['true', 'false'].includes(distinct) ? {} : { distinct: NOT_A_FLAG });
  const { where, limit, offset } = parseSlice(rest, placeFilters());
  const models = idsWhere(model, and(readableScope(model, principal), where));
  // A booking has no school, and counts where its hospital has one of the chosen models.
  const atHospital = rest.schoolId
    ? sql`false`
    : sql`hospital_id in (select hospital_id from ${tableOf(model)} where id in ${models})`;
  const candidates = await findCandidates(context, {
    cases: inArray(caseColumn('modelId'), models),
    bookings: and(readableScope(appoint, principal), where && atHospital),
    distinct: distinct === 'true',
  });
  const found = judged(candidates ?? []);
  const list = await described(context, found.slice(offset, offset + limit));
  return { list, total: found.length, tooMany: !candidates };
}

export function tellApart(outer: Context, ids: [number, number], apart: boolean): Promise<void> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    await readPair(context, ...ids);
    const [oneId, otherId] = [Math.min(...ids), Math.max(...ids)];
    const thePair = and(eq(distinctPair.oneId, oneId), eq(distinctPair.otherId, otherId));
    const changed = await (apart
      ? db.insert(distinctPair).values({ oneId, otherId }).onConflictDoNothing().returning()
      : db.delete(distinctPair).where(thePair).returning());
    const events = changed.length > 0 ? ids.map((rowId) => ({ rowId })) : [];
    await record(context, child, apart ? 'tellApart' : 'doubtAgain', events);
  });
}
