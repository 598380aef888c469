// Moves a case to another model of its round. What was done to the child goes on counting where it
// was done.
import { and, not, sql } from 'drizzle-orm';
import { findChoice, gradesBySchoolType, idsOf, pick } from '@/config';
import { FollowUp, isDeclined, isExamined, Status, Verify } from '@/dental/case';
import { teethAwaitingTreatment } from '@/dental/chart';
import { creditedModelIds, reviewIn, reviewsOf } from '@/dental/credit';
import { Programme, Round } from '@/dental/form';
import { hasSealed, isTreated, toothEntries, type Stamp, type Teeth } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  addMany,
  assign,
  read,
  readAll,
  readLocked,
  remove,
  unrestricted,
  updateMany,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import type { Case, Model } from '@/features/visits/calls';
import {
  inSameRound,
  loadModelSetup,
  revisitValues,
  schoolTypeFor,
} from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource, childFields } from '@/resources/case';
import { model as models } from '@/resources/model';

export type Seat = Partial<Pick<Case, 'schoolType' | 'grade' | 'className'>>;

/** The child's grade and class at the new school. Left out, the grade stays at a school of the same type. */
export async function seatIn(context: Context, to: Model, given: Seat, row?: Case): Promise<Seat> {
  const setup = await loadModelSetup(unrestricted(context), to.id);
  const schoolType = schoolTypeFor(setup);
  if (setup.schoolType && given.grade && !findChoice(gradesBySchoolType[schoolType], given.grade)) {
    refuseField(childFields, 'grade', ['该学校没有这个年级', 'This school has no such grade']);
  }
  const kept = row && row.schoolType === schoolType ? row.grade : null;
  return { schoolType, grade: given.grade ?? kept, className: given.className ?? null };
}

/** A refusal finishes a case too, but may leave a treatment for the next team to give. */
function needsNoTreatment(row: Case, { type }: Model): boolean {
  const isSound = type === Programme.sealant && teethAwaitingTreatment(row.teeth).length === 0;
  return row.status === Status.finished && (isSound || !isDeclined(row));
}

/** Where the work so far counts. Nothing need be said of the model that the case lies in. */
function creditAfterMove(row: Case, to: Model): Pick<Case, 'teeth' | 'countedInId'> {
  const placed = <Part extends Stamp>({ modelId = row.modelId, ...part }: Part): Part =>
    (modelId === to.id ? part : { ...part, modelId }) as Part;
  const teeth: Teeth = Object.fromEntries(
    toothEntries(row.teeth).map(([number, tooth]) => [
      number,
      isTreated(tooth)
        ? { ...placed(tooth), ...(tooth.later && { later: placed(tooth.later) }) }
        : tooth,
    ]),
  );
  const isEarned = row.treatmentDate !== null || needsNoTreatment(row, to);
  const countedInId = row.countedInId ?? (isEarned ? row.modelId : null);
  return { teeth: row.teeth && teeth, countedInId: countedInId === to.id ? null : countedInId };
}

/** Other hospitals' work keeps its review. A hospital whose case comes back finds its own again. */
async function reviewsAfterMove(system: Context, row: Case, to: Model): Promise<Values> {
  const ids = creditedModelIds(creditAfterMove(row, to));
  const earlier = await readAll(system, models, hasId(models, [...creditedModelIds(row), ...ids]));
  const own = idsOf(earlier.filter(({ hospitalId }) => hospitalId === to.hospitalId));
  const verdicts = own.map((id) => reviewIn(row, id));
  const verify =
    [Verify.rejected, Verify.pending, Verify.approved].find((one) => verdicts.includes(one)) ??
    row.verify;
  // The reason is not kept with the review, since it is free text that an erasure must reach.
  const reason = verify === Verify.rejected ? '转出前已被驳回' : null;
  return {
    earlierReviews: reviewsOf(
      ids.filter((id) => !own.includes(id)),
      (id) => reviewIn(row, id),
    ),
    ...(verify !== row.verify && { verify, rejectReason: reason }),
  };
}

/** Not an edit: nothing that the old doctors recorded is checked again, or needs a new review. */
async function relocate(system: Context, before: Case, to: Model, given: Values): Promise<Case> {
  const values = {
    ...pick(to, 'schoolId', 'hospitalId'),
    modelId: to.id,
    schoolType: schoolTypeFor(await loadModelSetup(system, to.id)),
    absence: null,
    note: null,
    ...creditAfterMove(before, to),
    ...(await reviewsAfterMove(system, before, to)),
    ...given,
    // A sheet that was opened before the move must not undo it.
    version: before.version + 1,
    updatedAt: sql`now()`,
    updatedBy: system.principal.name,
  };
  await assign(system, caseResource, [before], values, 'move');
  const bookings = await readLocked(system, appoint, hasId(appoint, [before.id], 'caseId'));
  await assign(system, appoint, bookings, { caseId: null }, 'update');
  const after = await read(system, caseResource, before.id);
  await system.behaviours[caseResource.name]?.afterChanges?.(system, [{ before, after }]);
  return after;
}

/** The child's case in the revisit that follows this first visit, locked. */
async function lockRevisit(system: Context, first: Case): Promise<Case | undefined> {
  const following = and(
    inSameRound({ ...first, yearType: Round.revisit }),
    hasId(caseResource, [first.childId], 'childId'),
    not(hasId(caseResource, [first.id])),
  );
  return (await readLocked(system, caseResource, following))[0];
}

export async function refuseIfRechecked(context: Context, row: Case): Promise<void> {
  const revisit = await lockRevisit(unrestricted(context), row);
  if (revisit && isExamined(revisit) && isExamined(row)) {
    throw new Refusal(Code.conflict, [
      '该儿童本年度的复查已经完成，接收方没有可做的工作，无需转学',
      "The child's revisit of this year is done, which leaves the receiving side nothing to do",
    ]);
  }
}

function isDueForRevisit(row: Case, { type }: Model): boolean {
  const isSealed = hasSealed(row) && row.verify !== Verify.rejected;
  return row.followUp === FollowUp.none && (type === Programme.fluoride || isSealed);
}

/** The child leaves the old school's revisit, and joins the new school's if it has one. */
async function followWithRevisit(
  system: Context,
  moved: Case,
  fromId: number,
  to: Model,
): Promise<void> {
  const [next] = await readAll(system, models, hasId(models, [to.id], 'firstModelId'));
  const revisit = await lockRevisit(system, moved);
  if (!revisit) {
    if (next && isDueForRevisit(moved, to)) {
      await addMany(system, caseResource, [revisitValues(moved, next.id)]);
    }
    return;
  }
  const { firstModelId } = await read(system, models, revisit.modelId);
  if (isExamined(revisit) || firstModelId !== fromId) {
    return;
  }
  if (next) {
    await relocate(system, revisit, next, pick(moved, 'grade', 'className'));
    return;
  }
  await remove(system, caseResource, revisit.id);
  if (isDeclined(revisit) && !isDeclined(moved)) {
    const before = await read(system, caseResource, moved.id);
    const consent = before.consent === 'given' ? 'withdrawn' : revisit.consent;
    const given = { consent, consentDate: revisit.consentDate };
    await updateMany(system, caseResource, [{ before, given }]);
  }
}

/** The caller holds the turn to match and the case's lock, and has the agreement of both sides. */
export async function moveCase(
  context: Context,
  row: Case,
  to: Model,
  given: Values,
): Promise<void> {
  const system = unrestricted(context);
  await refuseIfRechecked(system, row);
  const moved = await relocate(system, row, to, given);
  if (to.yearType === Round.firstVisit) {
    await followWithRevisit(system, moved, row.modelId, to);
  }
}
