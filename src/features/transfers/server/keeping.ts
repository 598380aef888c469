// Keeps one hospital from destroying what another has given it: a case, an exam, or a treatment.
import { and, eq, inArray, or, sql } from 'drizzle-orm';
import { idsOf, pick } from '@/config';
import { isErased, isExamined, SITTING_FIELDS, Verify } from '@/dental/case';
import { creditedModelIds, reviewedElsewhere, reviewIn, reviewsOf } from '@/dental/credit';
import { sittingsIn, toothEntries } from '@/dental/teeth';
import { sameValue } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  demand,
  inTransaction,
  later,
  lockRows,
  needTransaction,
  read,
  readAll,
  readLocked,
  remove,
  unrestricted,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case, Model } from '@/features/visits/calls';
import { caseColumn, inModel, returnMovedCases, takeTurnToMatch } from '@/features/visits/server';
import { caseResource, type CaseValues } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model as models } from '@/resources/model';
import { transfer } from '@/resources/transfer';
import { waysBack } from './origins';
import { transferAtOnce } from './requests';
import { ofCases } from './rows';

async function otherHospitalsModels(system: Context, row: Case): Promise<Model[]> {
  const ids = creditedModelIds(row);
  const credited = ids.length > 0 ? await readAll(system, models, hasId(models, ids)) : [];
  return credited.filter(({ hospitalId }) => hospitalId !== row.hospitalId);
}

/** Doctors change hospitals too, so an examiner from elsewhere counts only after a transfer. */
export async function isExaminedElsewhere(system: Context, row: Case): Promise<boolean> {
  if (!row.examinerId || !(await system.db.$count(tableOf(transfer), ofCases([row.id], 'done')))) {
    return false;
  }
  const [examiner] = await readAll(system, doctor, hasId(doctor, [row.examinerId]));
  return examiner?.hospitalId !== row.hospitalId;
}

function othersWork({ name }: Case): Refusal {
  return new Refusal(Code.conflict, [
    `“${name}”有另一家医院所做的检查或操作，不能删除或清除。如需更正，请用“转学”转回该医院`,
    `“${name}” has another hospital's exam or treatment, which cannot be deleted or cleared. To have it corrected, transfer the case back`,
  ]);
}

/** Sends cases back to the hospitals that they came from, if they have any. Answers whether it sent one. */
async function sendBack(context: Context, rows: readonly Case[]): Promise<boolean> {
  const moves = await waysBack(
    unrestricted(context),
    rows.filter((row) => !isErased(row)),
  );
  const { row } = moves.find((move) => isExamined(move.row)) ?? {};
  if (row) {
    throw new Refusal(Code.conflict, [
      `“${row.name}”是从另一家医院转来的，且已检查，不能删除。请用“转学”转回，或先清除本院的检查记录`,
      `“${row.name}” came from another hospital and is examined, so cannot be deleted. Transfer the case back, or clear your exam first`,
    ]);
  }
  if (moves.length > 0) {
    needTransaction(context);
    const reason = '接收方删除了个案或其模型，个案已退回';
    await transferAtOnce(context, moves, { side: 'offered', reason });
  }
  return moves.length > 0;
}

/** A user's deletion of one case. A merge's is not held to this, since it can be taken back. */
export function deleteCase(outer: Context, id: number): Promise<Case> {
  return inTransaction(outer, async (context) => {
    const system = unrestricted(context);
    demand(context, 'delete', caseResource);
    await takeTurnToMatch(context, context.principal.edition);
    const [row] = await readLocked(context, caseResource, hasId(caseResource, [id]));
    if (row) {
      const isTreatedElsewhere = (await otherHospitalsModels(system, row)).length > 0;
      if (isTreatedElsewhere || (await isExaminedElsewhere(system, row))) {
        throw othersWork(row);
      }
    }
    return row && (await sendBack(context, [row])) ? row : remove(context, caseResource, id);
  });
}

/** Refuses a model in which a transferred child's exam or treatment counts. */
async function refuseIfCredited({ db }: Context, { id, displayName }: Model): Promise<void> {
  const left = sql`(select ${columnOf(transfer, 'caseId')} from ${tableOf(transfer)} where ${hasId(transfer, [id], 'modelId')})`;
  const stamped = sql`jsonb_path_exists(${caseColumn('teeth')}, '$.**.modelId ? (@ == $id)', jsonb_build_object('id', ${id}::integer))`;
  const credited = or(
    eq(caseColumn('countedInId'), id),
    and(inArray(caseColumn('id'), left), stamped),
  );
  const count = await db.$count(tableOf(caseResource), credited);
  if (count > 0) {
    throw new Refusal(Code.conflict, [
      `${count}名已转学儿童的检查、封闭或涂氟仍计入“${displayName}”，不能删除`,
      `“${displayName}” cannot be deleted. The exam or treatment of children who have been transferred (${count}) still counts in it`,
    ]);
  }
}

/** A model's unexamined cases are deleted with it, so those of other hospitals go back first. */
async function removeModel(context: Context, id: number): Promise<void> {
  const system = unrestricted(context);
  const held = await lockRows(system, caseResource, inModel(id));
  const transferred = await system.db
    .select({ id: sql<number>`${columnOf(transfer, 'caseId')}` })
    .from(tableOf(transfer))
    .where(ofCases(held, 'done'));
  await sendBack(
    context,
    await readAll(system, caseResource, hasId(caseResource, idsOf(transferred))),
  );
  await remove(context, models, id);
}

export function deleteModel(outer: Context, id: number): Promise<Model> {
  return inTransaction(outer, async (context) => {
    demand(context, 'delete', models);
    const model = await read(context, models, id);
    await takeTurnToMatch(context, model.edition);
    await refuseIfCredited(context, model);
    // Who is left is known only once those who were moved here have gone back.
    const someLeave = await returnMovedCases(unrestricted(context), id);
    await (someLeave ? later(context, (now) => removeModel(now, id)) : removeModel(context, id));
    return model;
  });
}

/**
 * Whether the child still counts in the model that they left. An exam alone holds them there until
 * they are treated here, when all their counts come along.
 */
function creditStands(values: CaseValues, before: Case): boolean {
  const { countedInId, fluorideApplied, teeth } = values;
  if (!values.treatmentDate) {
    return values.examDate !== null && !before.treatmentDate;
  }
  const wasForExam = before.countedInId !== null && !before.treatmentDate;
  return (
    !wasForExam &&
    (fluorideApplied || toothEntries(teeth).some(([, one]) => one.modelId === countedInId))
  );
}

/** A model's treatments of the child. Correcting them reopens its review. */
function workIn(id: number, row: CaseValues): unknown {
  return row.fluorideApplied
    ? id === row.countedInId && pick(row, ...SITTING_FIELDS, 'fluorideMethod')
    : sittingsIn(row.teeth).filter(({ modelId }) => modelId === id);
}

/** Refuses to clear another hospital's exam. Its treatment is kept by the rules of sittings. */
export async function keepOthersWork(
  context: Context,
  { values, before }: Completion<typeof caseResource>,
): Promise<Values> {
  if (!before) {
    return values;
  }
  const system = unrestricted(context);
  const cameTreated = before.treatmentDate && creditedModelIds(before).length > 0;
  const clears = before.examDate && !values.examDate && !cameTreated;
  if (clears && (await isExaminedElsewhere(system, before))) {
    throw othersWork(before);
  }
  // Once the first model's treatment is taken back, the child counts where the earliest left was done.
  const countedInId =
    !values.countedInId || creditStands(values, before)
      ? values.countedInId
      : (sittingsIn(values.teeth)[0]?.modelId ?? null);
  const kept = { ...values, countedInId };
  const earlierReviews = reviewsOf(reviewedElsewhere(kept), (id) =>
    sameValue(workIn(id, kept), workIn(id, before)) ? reviewIn(before, id) : Verify.pending,
  );
  return { ...kept, earlierReviews };
}
