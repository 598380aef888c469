// Takes back an exam that was saved on the wrong child: clears it, or moves it to the right one.
import { and, eq } from 'drizzle-orm';
import { idsOf, labelOf, pick, type Label } from '@/config';
import {
  consents,
  FollowUp,
  isDeclined,
  isErased,
  isExamined,
  SITTING_FIELDS,
} from '@/dental/case';
import { creditedModelIds } from '@/dental/credit';
import { Programme, Round } from '@/dental/form';
import { hasSealed, sittingsIn, toothEntries } from '@/dental/teeth';
import { namedSittings } from '@/dental/treatments';
import { emptyValue } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  addMany,
  read,
  readAll,
  readLocked,
  removeMany,
  storePrepared,
  unrestricted,
  updateMany,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { lockWritableRow } from '@/engine/server/gateway/guards';
import { prepare } from '@/engine/server/gateway/prepare';
import { Code, Refusal } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import type { Case } from '../calls';
import { inSameRound } from './caseQueries';
import { revisitValues } from './revisit';
import type { Correcting } from './sittings';

/** The note and the contraindications may have come from a parent, so they stay with the child. */
const EXAM = [
  ...SITTING_FIELDS,
  'teeth',
  'examinerId',
  'examDate',
  'fluorideApplied',
  'fluorideMethod',
  'fluorideReason',
  'answers',
  'pathogenIds',
  'photos',
  'countedInId',
] as const;

const NO_EXAM = Object.fromEntries(
  EXAM.map((name) => [name, emptyValue(caseResource.fields[name])]),
);

function refuse(reason: Label): never {
  throw new Refusal(Code.conflict, reason);
}

/** Work that came with a transfer counts in the model that did it, whose team must agree. */
async function refuseIfOthersWork(context: Context, row: Case, revisits: Case[]): Promise<void> {
  const ids = [...new Set([...creditedModelIds(row), ...revisits.map(({ modelId }) => modelId)])];
  const ours = and(hasId(model, ids), eq(columnOf(model, 'hospitalId'), row.hospitalId));
  if ((await readAll(unrestricted(context), model, ours)).length < ids.length) {
    refuse([
      `“${row.name}”转过学，这次检查含有另一家医院的工作，不能清除或转移。请联系该医院，或只修改本院记录的牙`,
      `“${row.name}” has been transferred, and this exam holds another hospital's work, so it cannot be cleared or moved. Contact that hospital, or edit only your own teeth`,
    ]);
  }
}

/** Clears the exam. A sealant revisit has nothing left to recheck, so it goes, and is given back. */
async function takeBack(context: Context, row: Case): Promise<Case[]> {
  const system = unrestricted(context);
  const revisits =
    row.form?.programme === Programme.sealant
      ? await readLocked(system, caseResource, hasId(caseResource, [row.id], 'firstCaseId'))
      : [];
  if (revisits.some(isExamined)) {
    refuse([
      `“${row.name}”的这次检查已有复查记录，不能清除或转移。如复查也记错了人，请先清除复查`,
      `A revisit has rechecked this exam of “${row.name}”, so it cannot be cleared or moved. If the revisit is wrong too, clear that first`,
    ]);
  }
  await refuseIfOthersWork(context, row, revisits);
  if (revisits.length > 0) {
    await removeMany(system, caseResource, hasId(caseResource, idsOf(revisits)));
  }
  const before = await read(system, caseResource, row.id);
  // A guardian's no must outlive the revisit that it was recorded on.
  const declined = revisits.find(isDeclined);
  const given = { ...NO_EXAM, ...(declined && pick(declined, 'consent', 'consentDate')) };
  await updateMany(system, caseResource, [{ before, given }]);
  return revisits;
}

const ALIKE = ['hospitalId', 'modelTypeId', 'year', 'yearType'] as const;

function refuseUnfitTarget(row: Case, target: Case): void {
  const { name, consent } = target;
  if (isExamined(target) || isErased(target)) {
    refuse([
      `“${name}”已有检查记录或已删除身份信息。请选择一名未检查的儿童，或先清除对方的检查`,
      `“${name}” has an exam already, or has been erased. Choose an unexamined child, or clear that exam first`,
    ]);
  }
  if (ALIKE.some((key) => row[key] !== target[key])) {
    refuse([
      `“${name}”不在同一医院、同一项目的同一轮中，不能转给该儿童`,
      `“${name}” is not in the same round of this programme at this hospital`,
    ]);
  }
  if (consent !== 'given' && namedSittings(row).length > 0) {
    const [zh, en] = labelOf(consents, consent);
    refuse([
      `这次检查含有封闭或涂氟，而“${name}”的知情同意是“${zh}”。请核对同意书，先登记家长同意，再转移`,
      `This exam includes a treatment, and the consent for “${name}” is “${en}”. Check the slip and record the guardian's consent, then move it`,
    ]);
  }
}

/** The exam must obey the rules for its new child, but keeps its form, photos, doctors and stamps. */
async function receivedValues(
  context: Context,
  row: Case,
  target: Case,
  confirmed: unknown,
): Promise<Values> {
  const kept = pick(row, 'form', 'photos', 'pathogenIds', 'examinerId', 'operatorId');
  // What is in `before` is not checked again. A dentist may have left the hospital since.
  const teeth = Object.fromEntries(
    toothEntries(row.teeth).map(([number, { operatorId, later }]) => [
      number,
      { operatorId, later },
    ]),
  );
  const before = { ...target, ...kept, teeth };
  const sittings = sittingsIn(row.teeth);
  const correcting: Correcting = { ...context, correcting: { caseId: target.id, sittings } };
  const given = {
    ...pick(row, ...EXAM),
    confirmed,
    contraindications: [...new Set([...target.contraindications, ...row.contraindications])],
  };
  const [values] = await prepare(correcting, caseResource, [{ given, before }]);
  return { ...values, ...pick(row, 'teeth', 'countedInId') };
}

/** The revisit of the case's own model, if it has one and the child is sealed and in no revisit yet. */
async function revisitToJoin(system: Context, row: Case): Promise<number | undefined> {
  const [next] = await readAll(system, model, hasId(model, [row.modelId], 'firstModelId'));
  if (!next || !hasSealed(row)) {
    return undefined;
  }
  const ofChild = and(
    inSameRound({ ...row, yearType: Round.revisit }),
    hasId(caseResource, [row.childId], 'childId'),
  );
  return (await readAll(system, caseResource, ofChild)).length === 0 ? next.id : undefined;
}

async function moveExam(context: Context, row: Case, answers: Values): Promise<void> {
  const system = unrestricted(context);
  const target = await lockWritableRow(context, caseResource, Number(answers.targetId));
  refuseUnfitTarget(row, target);
  const [revisit] = await takeBack(context, row);
  const values = await receivedValues(context, row, target, answers.confirming);
  const stored = await storePrepared(
    system,
    caseResource,
    [{ values, before: target }],
    'receiveExam',
  );
  const moved = stored.get(target.id) as Case;
  // Within a model the exam keeps its place in the revisit's sample, or out of it.
  const revisitId =
    moved.modelId === row.modelId ? revisit?.modelId : await revisitToJoin(system, moved);
  if (revisitId && moved.followUp === FollowUp.none) {
    await addMany(system, caseResource, [revisitValues(moved, revisitId)]);
  }
}

export const misplacedExamActions: Behaviour<typeof caseResource>['actions'] = {
  moveExam,
  async clearExam(context, row) {
    await takeBack(context, row);
  },
};
