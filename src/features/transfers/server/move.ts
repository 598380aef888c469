// Moves a case to another model of its round. What was done to the child goes on counting where it
// was done.
import { and, not, or } from 'drizzle-orm';
import { findChoice, gradesBySchoolType, groupedBy, idsOf, pick } from '@/config';
import { FollowUp, isDeclined, isExamined, Status, Verify } from '@/dental/case';
import { teethAwaitingTreatment } from '@/dental/chart';
import { creditedModelIds, reviewIn, reviewsOf } from '@/dental/credit';
import { Programme, Round } from '@/dental/form';
import { hasSealed, isTreated, toothEntries, type Stamp, type Teeth } from '@/dental/teeth';
import { only } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  addMany,
  assign,
  readAll,
  readLocked,
  removeMany,
  storePrepared,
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

/** A locked case, the model that it goes to, and what it will say there. */
export interface Moving {
  readonly row: Case;
  readonly to: Model;
  readonly given: Values;
}

type ModelOf = ReadonlyMap<number, Model>;

/** Those of the models that exist. */
export async function modelsById(system: Context, ids: readonly number[]): Promise<ModelOf> {
  const rows = await readAll(system, models, hasId(models, [...new Set(ids)]));
  return new Map(rows.map((row) => [row.id, row]));
}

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
function reviewsAfterMove(row: Case, to: Model, modelOf: ModelOf): Values {
  const ids = creditedModelIds(creditAfterMove(row, to));
  const earlier = [...creditedModelIds(row), ...ids].flatMap((id) => modelOf.get(id) ?? []);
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
async function relocate(system: Context, moves: readonly Moving[]): Promise<Map<number, Case>> {
  if (moves.length === 0) {
    return new Map();
  }
  const schoolTypes = new Map<number, unknown>();
  for (const id of new Set(moves.map(({ to }) => to.id))) {
    schoolTypes.set(id, schoolTypeFor(await loadModelSetup(system, id)));
  }
  const rows = moves.map(({ row }) => row);
  const modelOf = await modelsById(
    system,
    rows.flatMap((row) => [row.modelId, ...creditedModelIds(row)]),
  );
  const revisions = moves.map(({ row, to, given }) => ({
    before: row,
    values: {
      ...pick(to, 'schoolId', 'hospitalId'),
      modelId: to.id,
      schoolType: schoolTypes.get(to.id),
      absence: null,
      note: null,
      ...creditAfterMove(row, to),
      ...reviewsAfterMove(row, to, modelOf),
      ...only(given, (name) => given[name] !== undefined),
    },
  }));
  const bookings = await readLocked(system, appoint, hasId(appoint, idsOf(rows), 'caseId'));
  await assign(system, appoint, bookings, { caseId: null }, 'update');
  // The versions move on, so that a sheet that was opened before the move cannot undo it.
  return (await storePrepared(system, caseResource, revisions, 'move')) as Map<number, Case>;
}

/** Locks the children's cases in the revisits that follow these, and gives a function that finds each. */
async function lockRevisits(
  system: Context,
  firsts: readonly Case[],
): Promise<(first: Case) => Case | undefined> {
  const childIds = firsts.map(({ childId }) => childId);
  const rounds = [...groupedBy(firsts, ({ modelId }) => modelId).values()].map(([first]) =>
    inSameRound({ ...first, yearType: Round.revisit }),
  );
  const following = and(
    or(...rounds),
    hasId(caseResource, childIds, 'childId'),
    not(hasId(caseResource, idsOf(firsts))),
  );
  const keyOf = ({ childId, modelTypeId, year }: Case): string =>
    `${childId} ${modelTypeId} ${year}`;
  const revisits = groupedBy(await readLocked(system, caseResource, following), keyOf);
  return (first) => revisits.get(keyOf(first))?.[0];
}

export async function refuseIfRechecked(context: Context, rows: readonly Case[]): Promise<void> {
  const revisitOf = await lockRevisits(unrestricted(context), rows);
  const revisits = rows.filter(isExamined).flatMap((row) => revisitOf(row) ?? []);
  if (revisits.some(isExamined)) {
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

/** Deletes revisits. A refusal that only the revisit had passes to its first visit. */
async function dropRevisits(system: Context, revisitOf: ReadonlyMap<number, Case>): Promise<void> {
  await removeMany(system, caseResource, hasId(caseResource, idsOf([...revisitOf.values()])));
  const firsts = await readAll(system, caseResource, hasId(caseResource, [...revisitOf.keys()]));
  const edits = firsts.flatMap((before) => {
    const revisit = revisitOf.get(before.id) as Case;
    const consent = before.consent === 'given' ? 'withdrawn' : revisit.consent;
    return isDeclined(revisit) && !isDeclined(before)
      ? { before, given: { consent, consentDate: revisit.consentDate } }
      : [];
  });
  await updateMany(system, caseResource, edits);
}

/** Each child leaves the old school's revisit, and joins the new school's if it has one. */
async function followWithRevisits(
  system: Context,
  moves: readonly (Moving & { readonly moved: Case })[],
): Promise<void> {
  const firstIds = moves.flatMap(({ row, to }) => [row.modelId, to.id]);
  const later = await readAll(system, models, hasId(models, firstIds, 'firstModelId'));
  const revisitOf = await lockRevisits(
    system,
    moves.map(({ moved }) => moved),
  );
  const added: Values[] = [];
  const following: Moving[] = [];
  const dropped = new Map<number, Case>();
  for (const { row, to, moved } of moves) {
    const next = later.find(({ firstModelId }) => firstModelId === to.id);
    const revisit = revisitOf(moved);
    const follows = later.some(
      ({ id, firstModelId }) => id === revisit?.modelId && firstModelId === row.modelId,
    );
    if (!revisit && next && isDueForRevisit(moved, to)) {
      added.push(revisitValues(moved, next.id));
    } else if (revisit && follows && !isExamined(revisit)) {
      if (next) {
        following.push({ row: revisit, to: next, given: pick(moved, 'grade', 'className') });
      } else {
        dropped.set(moved.id, revisit);
      }
    }
  }
  await addMany(system, caseResource, added);
  await relocate(system, following);
  if (dropped.size > 0) {
    await dropRevisits(system, dropped);
  }
}

/** The caller holds the turn to match and the cases' locks, and has the agreement of both sides. */
export async function moveCases(context: Context, moves: readonly Moving[]): Promise<void> {
  const system = unrestricted(context);
  await refuseIfRechecked(
    system,
    moves.map(({ row }) => row),
  );
  const saved = await relocate(system, moves);
  const firsts = moves
    .filter(({ to }) => to.yearType === Round.firstVisit)
    .map(({ row, to, given }) => ({ row, to, given, moved: saved.get(row.id) as Case }));
  if (firsts.length > 0) {
    await followWithRevisits(system, firsts);
  }
}
