// The link from a revisit's case to the same child's first visit: how it is found, made and undone.
import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import { FollowUp, isDeclined } from '@/dental/case';
import { Programme, Round } from '@/dental/form';
import { hasSealed } from '@/dental/teeth';
import { hasId, idArray, runFor, tableOf } from '@/engine/server/database';
import {
  assign,
  assignEach,
  lockFields,
  readLocked,
  updateMany,
  type Completion,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case } from '../calls';
import { caseColumn, inSameRound, notErased } from './caseQueries';
import type { ModelSetup } from './modelSetup';

type Change = Completion<typeof caseResource>;

const OF_FIRST = [
  'childId',
  'followUp',
  'consentDate',
  'examDate',
  'treatmentDate',
  'teeth',
] as const;

/** What the rules of a revisit need of its first visit. */
export type FirstVisit = Pick<Case, 'id' | (typeof OF_FIRST)[number]>;

/**
 * Locks the first visits of a revisit's cases, and gives a function that finds each. A child who
 * joins a fluoride revisit may have had the first application at another school, so is also looked
 * for among the child's cases.
 */
export async function lockFirstVisits(
  system: Context,
  { model }: ModelSetup,
  changes: readonly Change[],
): Promise<(change: Change) => FirstVisit | undefined> {
  if (model.yearType !== Round.revisit) {
    return () => undefined;
  }
  const firstIds = changes.flatMap(({ values }) => values.firstCaseId ?? []);
  const linked = hasId(caseResource, firstIds);
  const ofChild = and(
    inSameRound({ ...model, yearType: Round.firstVisit }),
    eq(caseColumn('followUp'), FollowUp.none),
    hasId(
      caseResource,
      changes.flatMap(({ values, before }) => (before ? [] : values.childId)),
      'childId',
    ),
  );
  const rows = await lockFields(
    system,
    caseResource,
    model.type === Programme.fluoride ? or(linked, ofChild) : linked,
    OF_FIRST,
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  const byChild = new Map(rows.map((row) => [row.childId, row]));
  return ({ values: { firstCaseId, childId }, before }) =>
    firstCaseId || before ? byId.get(firstCaseId ?? 0) : byChild.get(childId);
}

/**
 * Links a fluoride revisit to the same child's first visit when that visit is keyed in
 * afterwards, or two children turn out to be one. `ids` are the cases just written, of either round.
 */
export async function linkLateVisits(system: Context, ids: readonly number[]): Promise<void> {
  const rows = await runFor<{ first: number; revisit: number }>(
    system.db,
    ids,
    sql`
    select case one.year_type when ${Round.firstVisit} then one.id else other.id end as first,
      case one.year_type when ${Round.firstVisit} then other.id else one.id end as revisit
    from ${tableOf(caseResource)} as one
    join ${tableOf(caseResource)} as other using (child_id, model_type_id, year)
    where one.id = any(${idArray(ids)})
      and other.year_type = ${Round.firstVisit + Round.revisit} - one.year_type
      and coalesce(one.first_case_id, other.first_case_id) is null`,
  );
  if (rows.length === 0) {
    return;
  }
  const pairs = new Map(rows.map(({ first, revisit }) => [revisit, first]));
  const cases = await lockFields(system, caseResource, hasId(caseResource, [...pairs].flat()), [
    'followUp',
    'firstCaseId',
  ]);
  const byId = new Map(cases.map((row) => [row.id, row]));
  const links = cases.flatMap((before) => {
    const first = byId.get(pairs.get(before.id) ?? 0);
    return first?.followUp === FollowUp.none && before.firstCaseId === null
      ? { before, first, values: { firstCaseId: first.id } }
      : [];
  });
  const firsts = links.map(({ first }) => first);
  await assignEach(system, caseResource, links, 'followUp');
  await assign(system, caseResource, firsts, { followUp: FollowUp.hasRevisit }, 'followUp');
}

/** A revisit took its consent from the first visit, so a withdrawal there reaches it too. */
export async function passOnWithdrawals(
  system: Context,
  changes: readonly RowChange<typeof caseResource>[],
): Promise<void> {
  const dates = new Map<number | null, string | null>(
    changes.flatMap(({ before, after }) =>
      after && before.consent === 'given' && isDeclined(after)
        ? [[after.id, after.consentDate]]
        : [],
    ),
  );
  if (dates.size > 0) {
    const ofFirsts = hasId(caseResource, [...dates.keys()].map(Number), 'firstCaseId');
    const consented = and(ofFirsts, eq(caseColumn('consent'), 'given'), notErased);
    const edits = (await readLocked(system, caseResource, consented)).map((before) => ({
      before,
      given: { consent: 'withdrawn', consentDate: dates.get(before.firstCaseId) },
    }));
    await updateMany(system, caseResource, edits);
  }
}

/** When a revisit's case is deleted, its first visit is due for a revisit again. */
export async function unlinkFirstVisits(system: Context, rows: readonly Case[]): Promise<void> {
  const ids = rows.flatMap(({ firstCaseId }) => firstCaseId ?? []);
  if (ids.length > 0) {
    const firsts = await lockFields(system, caseResource, hasId(caseResource, ids), ['followUp']);
    await assign(system, caseResource, firsts, { followUp: FollowUp.none }, 'followUp');
  }
}

/** The cases that a revisit at their own hospital follows, and so keeps from being deleted. */
export function isRevisitedHere(): SQL {
  return sql`exists (select from ${tableOf(caseResource)} as revisit
    where revisit.first_case_id = ${caseColumn('id')} and revisit.hospital_id = ${caseColumn('hospitalId')})`;
}

/** A fluoride revisit at another hospital stands alone again, so that it holds nothing here. */
export async function unlinkForeignRevisits(
  system: Context,
  rows: readonly Case[],
  fate: 'stays' | 'goes' = 'stays',
): Promise<void> {
  const firsts = rows.filter((row) => row.followUp === FollowUp.hasRevisit && !hasSealed(row));
  if (firsts.length === 0) {
    return;
  }
  const hospitalOf = new Map<unknown, number>(firsts.map(({ id, hospitalId }) => [id, hospitalId]));
  const revisits = await readLocked(
    system,
    caseResource,
    hasId(caseResource, idsOf(firsts), 'firstCaseId'),
  );
  const foreign = revisits.filter((row) => row.hospitalId !== hospitalOf.get(row.firstCaseId));
  await assign(system, caseResource, foreign, { firstCaseId: null }, 'followUp');
  // A case that is due again would be linked anew, before it could be deleted.
  if (fate === 'stays') {
    const freed = new Set(foreign.map(({ firstCaseId }) => firstCaseId));
    const due = firsts.filter(({ id }) => freed.has(id));
    await assign(system, caseResource, due, { followUp: FollowUp.none }, 'followUp');
  }
}
