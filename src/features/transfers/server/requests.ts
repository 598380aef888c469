// The two ways in which a transfer starts, and its answers.
import { findChoice, genders, pick, type Label } from '@/config';
import { isErased } from '@/dental/case';
import { isSealantRevisit } from '@/dental/form';
import type { Values } from '@/engine/core/resource';
import { hasId } from '@/engine/server/database';
import {
  assign,
  inTransaction,
  may,
  read,
  readAll,
  readEach,
  readLocked,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { accepted, Code, Refusal, refuseField } from '@/engine/server/refusal';
import type { Case, Model, TransferAsked } from '@/features/visits/calls';
import {
  placeChildren,
  readSettlement,
  refusalOf,
  takeTurnToMatch,
  type Child,
} from '@/features/visits/server';
import { caseResource, childFields, transferFields } from '@/resources/case';
import { hospital } from '@/resources/hospital';
import { model as models } from '@/resources/model';
import { transfer } from '@/resources/transfer';
import type { Transfer } from '../calls';
import { moveCases, refuseIfRechecked, seatIn, type Moving, type Seat } from './move';
import { closeRows, lockOpen, openRows, placeName } from './rows';

const NOT_ELSEWHERE: Label = [
  '该儿童本轮不在别处的名单中，无需转学，直接登记即可',
  'The child is on no other roster in this round. Enrol them without a transfer',
];
const HERE: Label = ['该儿童已在此模型的名单中', "The child is on this model's roster already"];
const PENDING: Label = [
  '该儿童已有一个转学申请在等待答复。请管理员在“转学”中查看，或等它结束后再申请',
  'A request to transfer this child awaits its answer. An admin can look under Transfers, or ask again once it has ended',
];
const GONE: Label = [
  '该个案已被删除或已转到别处，这个申请不能再同意',
  'The case has been deleted or moved, so the request can no longer be agreed to',
];

async function lockCase(context: Context, id: number): Promise<Case | undefined> {
  return (await readLocked(unrestricted(context), caseResource, hasId(caseResource, [id])))[0];
}

/** Whether the user may act for the model's hospital. */
async function answersFor(context: Context, modelId: number): Promise<boolean> {
  return (
    may(context, 'agree', transfer) &&
    (await readAll(context, models, hasId(models, [modelId]))).length > 0
  );
}

/** Moves cases and records it, where nobody is left to agree. Gives the first one's two rows. */
export async function transferAtOnce(
  context: Context,
  moves: readonly Moving[],
  { side, reason }: Pick<Transfer, 'side'> & { reason?: string },
): Promise<[Transfer, Transfer]> {
  const from = await readEach(
    unrestricted(context),
    models,
    moves.map(({ row }) => row.modelId),
  );
  await moveCases(context, moves);
  const done = { status: 'done', reason };
  return openRows(
    context,
    moves.map(({ row, to, given }) => [
      row,
      { ...done, other: placeName(to) },
      {
        ...done,
        ...pick(given, 'schoolType', 'grade', 'className'),
        modelId: to.id,
        side,
        hospitalId: to.hospitalId,
        other: placeName(from(row.modelId)),
      },
    ]),
  );
}

/** The child as the asker wrote them, if that is not how the case has them. */
function askedFor(child: Child, row: Case): string | null {
  const gender = findChoice(genders, child.gender)?.label[0];
  const agrees = (['name', 'gender', 'birthDate'] as const).every((key) => child[key] === row[key]);
  return agrees ? null : [child.name, gender, child.birthDate].join(' ');
}

async function findCase(context: Context, to: Model, child: Child, match: unknown): Promise<Case> {
  const settlements = [readSettlement(match)];
  await takeTurnToMatch(context, to.edition);
  const [placement] = await placeChildren(context, to, [child], { settlements });
  if (placement?.outcome === 'refused' && !placement.found) {
    throw refusalOf(child, placement);
  }
  const found = placement?.outcome === 'added' ? undefined : placement?.found;
  const row = found && (await lockCase(context, found.case.id));
  if (!row || row.modelId === to.id) {
    throw new Refusal(Code.conflict, row ? HERE : NOT_ELSEWHERE);
  }
  return row;
}

/** The receiving side asks for a child. Its row says nothing of the case until the answer is yes. */
export function askTransfer(
  outer: Context,
  modelId: number,
  given: Values,
): Promise<TransferAsked> {
  return inTransaction(outer, async (context) => {
    const asking = await read(context, models, modelId);
    // A sealant revisit takes only the children of its first visit, so that is where the case goes.
    const to = isSealantRevisit(asking)
      ? await read(context, models, asking.firstModelId ?? 0)
      : asking;
    const { match, ...details } = given;
    const child = accepted(childFields, details) as Child;
    const row = await findCase(context, to, child, match);
    if (row.hospitalId === to.hospitalId || (await answersFor(context, row.modelId))) {
      const seat = await seatIn(context, to, child, row);
      const [, own] = await transferAtOnce(context, [{ row, to, given: seat }], { side: 'asking' });
      return { id: own.id, done: true };
    }
    const open = await lockOpen(context, [row.id]);
    const repeated = open.find((one) => one.side === 'asking' && one.modelId === to.id);
    if (repeated) {
      return { id: repeated.id, done: false };
    }
    if (open.length > 0) {
      throw new Refusal(Code.conflict, PENDING);
    }
    const [, own] = await openRows(context, [
      [
        row,
        { status: 'toAnswer', other: placeName(to), askedFor: askedFor(child, row) },
        {
          ...(await seatIn(context, to, child)),
          side: 'asking',
          status: 'awaited',
          name: child.name,
          modelId: to.id,
          hospitalId: to.hospitalId,
          askerId: context.principal.accountId,
        },
      ],
    ]);
    return { id: own.id, done: false };
  });
}

async function sendToHospital(context: Context, row: Case, hospitalId: number): Promise<Transfer> {
  const system = unrestricted(context);
  const { displayName, enabled } = await read(system, hospital, hospitalId);
  if (hospitalId === row.hospitalId || !enabled) {
    const problem: Label = enabled
      ? ['个案已在这家医院。请选择接收模型', 'The case is at this hospital. Choose the model']
      : ['该医院已停用', 'This hospital is disabled'];
    refuseField(transferFields, 'toHospitalId', problem);
  }
  if ((await lockOpen(context, [row.id])).length > 0) {
    throw new Refusal(Code.conflict, PENDING);
  }
  await refuseIfRechecked(context, [row]);
  const [own] = await openRows(context, [
    [
      row,
      { status: 'awaited', other: displayName, askerId: context.principal.accountId },
      {
        side: 'offered',
        status: 'toAnswer',
        hospitalId,
        offeredToId: hospitalId,
        grade: row.grade,
        other: placeName(await read(system, models, row.modelId)),
      },
    ],
  ]);
  return own;
}

/** The giving side sends a case: to a model in the user's scope at once, or else to a hospital. */
export async function sendCase(context: Context, row: Case, answers: Values): Promise<Values> {
  await takeTurnToMatch(context, row.edition);
  if (isSealantRevisit(await read(context, models, row.modelId))) {
    throw new Refusal(Code.conflict, [
      '请从初诊个案办理转学，复查会随之转走',
      "Transfer the first visit's case, and the revisit follows it",
    ]);
  }
  if (!answers.toModelId) {
    const { id } = await sendToHospital(context, row, Number(answers.toHospitalId));
    return { transferId: id, done: false };
  }
  const to = await read(context, models, Number(answers.toModelId));
  refuseField(transferFields, 'toModelId', to.id === row.modelId ? HERE : undefined);
  const given = { grade: answers.toGrade, className: answers.toClassName } as Seat;
  const seat = await seatIn(context, to, given, row);
  const [{ id }] = await transferAtOnce(context, [{ row, to, given: seat }], { side: 'offered' });
  return { transferId: id, done: true };
}

async function agree(context: Context, own: Transfer): Promise<Values> {
  const system = unrestricted(context);
  await takeTurnToMatch(context, own.edition);
  const row = await lockCase(context, own.caseId);
  const both = await lockOpen(context, [own.caseId]);
  const giving = both.find(({ side }) => side === 'giving');
  const receiving = both.find(({ side }) => side !== 'giving');
  if (!row || !receiving?.modelId || row.modelId !== giving?.modelId || isErased(row)) {
    throw new Refusal(Code.conflict, GONE);
  }
  const [from, to] = [
    await read(system, models, row.modelId),
    await read(system, models, receiving.modelId),
  ];
  const seat = await seatIn(context, to, receiving, row);
  const learnt = { name: row.name, other: placeName(from), offeredToId: null, ...seat };
  await assign(system, transfer, [receiving], learnt, 'update');
  await assign(system, transfer, [giving], { other: placeName(to) }, 'update');
  // Closed before the move, which would otherwise make this very request lapse.
  await closeRows(context, both, { status: 'done' });
  await moveCases(context, [{ row, to, given: seat }]);
  return { status: 'done' };
}

function ending(status: 'declined' | 'withdrawn'): typeof agree {
  return async (context, own) => {
    await closeRows(
      context,
      await lockOpen(context, [own.caseId]),
      { status, reason: own.reason },
      own,
    );
    return { status };
  };
}

export const transferActions: Behaviour<typeof transfer>['actions'] = {
  agree,
  decline: ending('declined'),
  withdraw: ending('withdrawn'),
};
