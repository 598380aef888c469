// The link from a revisit's case to the same child's first visit: how it is found, made and undone.
import { and, eq, ne, or, sql, type SQL } from 'drizzle-orm';
import { FollowUp } from '@/dental/case';
import { Programme, Round } from '@/dental/form';
import { hasSealed } from '@/dental/teeth';
import { hasId, idArray, runFor, tableOf } from '@/engine/server/database';
import {
  assign,
  readLocked,
  unrestricted,
  update,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case } from '../calls';
import { caseColumn, inSameRound, notErased } from './caseQueries';
import type { ModelSetup } from './modelSetup';

type Change = Completion<typeof caseResource>;

/**
 * Locks the first visits of a revisit's cases, and gives a function that finds each. A child who
 * joins a fluoride revisit may have had the first application at another school, so is also looked
 * for among the child's cases.
 */
export async function lockFirstVisits(
  system: Context,
  { model }: ModelSetup,
  changes: readonly Change[],
): Promise<(change: Change) => Case | undefined> {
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
  const rows = await readLocked(
    system,
    caseResource,
    model.type === Programme.fluoride ? or(linked, ofChild) : linked,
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
  const rows = await runFor<{ one: number; other: number }>(
    system.db,
    ids,
    sql`
    select one.id as one, other.id as other
    from ${tableOf(caseResource)} as one
    join ${tableOf(caseResource)} as other using (child_id, model_type_id, year)
    where one.id = any(${idArray(ids)})
      and other.year_type = ${Round.firstVisit + Round.revisit} - one.year_type
      and coalesce(one.first_case_id, other.first_case_id) is null`,
  );
  for (const { one, other } of rows) {
    const pair = await readLocked(system, caseResource, hasId(caseResource, [one, other]));
    const [first, revisit] = pair.toSorted((left, right) => left.yearType - right.yearType);
    if (first?.followUp === FollowUp.none && revisit?.firstCaseId === null) {
      await assign(system, caseResource, [revisit], { firstCaseId: first.id }, 'followUp');
      await assign(system, caseResource, [first], { followUp: FollowUp.hasRevisit }, 'followUp');
    }
  }
}

/** A revisit took its consent from the first visit, so a withdrawal there reaches it too. */
export async function passOnWithdrawal(
  context: Context,
  { id, consent, consentDate }: Case,
  before: Case,
): Promise<void> {
  if (before.consent === 'given' && (consent === 'withdrawn' || consent === 'refused')) {
    const system = unrestricted(context);
    const revisits = and(eq(caseColumn('firstCaseId'), id), eq(caseColumn('consent'), 'given'));
    for (const revisit of await readLocked(system, caseResource, and(revisits, notErased))) {
      await update(system, caseResource, revisit.id, {
        version: revisit.version,
        consent: 'withdrawn',
        consentDate,
      });
    }
  }
}

/** When a revisit's case is deleted, its first visit is due for a revisit again. */
export async function unlinkFirstVisit(system: Context, { firstCaseId }: Case): Promise<void> {
  if (firstCaseId) {
    const first = await readLocked(system, caseResource, hasId(caseResource, [firstCaseId]));
    await assign(system, caseResource, first, { followUp: FollowUp.none }, 'followUp');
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
  first: Case,
  fate: 'stays' | 'goes' = 'stays',
): Promise<void> {
  if (first.followUp === FollowUp.hasRevisit && !hasSealed(first)) {
    const foreign = and(
      eq(caseColumn('firstCaseId'), first.id),
      ne(caseColumn('hospitalId'), first.hospitalId),
    );
    const revisits = await readLocked(system, caseResource, foreign);
    await assign(system, caseResource, revisits, { firstCaseId: null }, 'followUp');
    // A case that is due again would be linked anew, before it could be deleted.
    if (revisits.length > 0 && fate === 'stays') {
      await assign(system, caseResource, [first], { followUp: FollowUp.none }, 'followUp');
    }
  }
}
