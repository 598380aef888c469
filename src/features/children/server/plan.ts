// Whether two children may be merged, and in which rounds one case must give way.
import { idsOf, pick, type Label } from '@/config';
import { creditedModelIds } from '@/dental/credit';
import { Programme, Round } from '@/dental/form';
import { hasId } from '@/engine/server/database';
import { read, readAll, unrestricted, type Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { loadHolds } from '@/features/supervision/server';
import { isExaminedElsewhere } from '@/features/transfers/server';
import type { Case } from '@/features/visits/calls';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { model } from '@/resources/model';
import type { Child, MergePlan, Rival } from '../calls';
import { describeCase } from './describe';

const REFUSED = {
  oneChild: ['请选择两份不同的档案', 'Choose two different children'],
  erased: [
    '身份信息已删除的儿童不能合并',
    'A child whose identity has been erased cannot be merged',
  ],
  twoNumbers: [
    '两名儿童的身份证号不同，不能合并。如号码有误，请先在个案中更正',
    'The two have different ID numbers, so cannot be merged. If one is wrong, correct it in the case first',
  ],
  beyondScope: [
    '合并会去掉您管理范围之外的个案。请联系上级管理员合并',
    'The merge would remove a case outside your scope. Ask a higher admin to do it',
  ],
} as const satisfies Record<string, Label>;

const MUST_STAY = {
  foreign: ['该个案不在您的管理范围内', 'The case is outside your scope'],
  foreignWork: [
    '该个案或其复查含有您管理范围之外的医院所做的工作',
    'The case or its revisit holds work of a hospital outside your scope',
  ],
  examinedElsewhere: [
    '该个案或其复查是转入前由另一家医院检查的',
    'Another hospital examined the case or its revisit before a transfer',
  ],
  pooled: [
    '该个案或其复查所在的一批儿童正在接受督导，无论是否被抽中，复核提交之前都须保留',
    'The case or its revisit is in a group under supervision, and stays until that is submitted, drawn or not',
  ],
  sampled: [
    '该个案或其复查已被抽入督导样本',
    "The case or its revisit is in a supervision's sample",
  ],
} as const satisfies Record<string, Label>;

export function roundKey({
  modelTypeId,
  year,
  yearType,
}: Pick<Case, 'modelTypeId' | 'year' | 'yearType'>): string {
  return [year, modelTypeId, yearType].join();
}

/** The models that a case counts in: its own, and any that it was transferred from. */
export function creditedModels(row: Pick<Case, 'modelId' | 'countedInId' | 'teeth'>): number[] {
  return [row.modelId, ...creditedModelIds(row)];
}

/** Both children, who must be in the admin's scope. */
export async function readPair(
  context: Context,
  id: number,
  otherId: number,
): Promise<[Child, Child]> {
  if (id === otherId) {
    throw new Refusal(Code.invalid, REFUSED.oneChild);
  }
  return [await read(context, child, id), await read(context, child, otherId)];
}

async function loadRivalMaker(
  context: Context,
  cases: readonly Case[],
): Promise<(row: Case) => Rival> {
  const models = await readAll(context, model, hasId(model, cases.flatMap(creditedModels)));
  const holds = await loadHolds(context, idsOf(cases));
  const inScope = new Set(idsOf(models));
  const examinedElsewhere = new Set<Case>();
  for (const row of cases) {
    if (await isExaminedElsewhere(unrestricted(context), row)) {
      examinedElsewhere.add(row);
    }
  }
  return (row) => {
    const own = models.find(({ id }) => id === row.modelId);
    if (!own) {
      return { childId: row.childId, own: null, mustStay: MUST_STAY.foreign, revisitId: null };
    }
    const revisit =
      own.type === Programme.sealant && row.yearType === Round.firstVisit
        ? cases.find(({ firstCaseId }) => firstCaseId === row.id)
        : undefined;
    const going = revisit ? [row, revisit] : [row];
    const reasons = [
      going.flatMap(creditedModels).some((id) => !inScope.has(id)) && MUST_STAY.foreignWork,
      going.some((each) => examinedElsewhere.has(each)) && MUST_STAY.examinedElsewhere,
      going.some(({ id }) => holds.get(id) === 'pooled') && MUST_STAY.pooled,
      going.some(({ id }) => holds.get(id) === 'sampled') && MUST_STAY.sampled,
    ];
    return {
      childId: row.childId,
      own: describeCase(row),
      mustStay: reasons.find((reason) => reason !== false) ?? null,
      revisitId: revisit && inScope.has(revisit.modelId) ? revisit.id : null,
    };
  };
}

export interface Plan extends MergePlan {
  readonly children: readonly [staying: Child, merged: Child];
  /** Of both children, in the user's scope or not. */
  readonly cases: readonly Case[];
  /** For each of `rounds`, its two cases. */
  readonly contests: readonly (readonly [Case, Case])[];
}

export async function planMerge(context: Context, id: number, otherId: number): Promise<Plan> {
  const children = await readPair(context, id, otherId);
  const ofBoth = hasId(caseResource, [id, otherId], 'childId');
  const cases = await readAll(unrestricted(context), caseResource, ofBoth);
  const own = cases.filter(({ childId }) => childId === id);
  const others = cases.filter(({ childId }) => childId === otherId);
  if ([...children, ...cases].some(({ erasedAt }) => erasedAt)) {
    throw new Refusal(Code.conflict, REFUSED.erased);
  }
  const numbers = own.flatMap(({ idCard }) => idCard ?? []);
  const otherNumbers = others.flatMap(({ idCard }) => idCard ?? []);
  const isShared = numbers.some((number) => otherNumbers.includes(number));
  if (numbers.length > 0 && otherNumbers.length > 0 && !isShared) {
    throw new Refusal(Code.conflict, REFUSED.twoNumbers);
  }
  const contests = own
    .sort((one, other) => roundKey(one).localeCompare(roundKey(other)))
    .flatMap((one) =>
      others.flatMap((other) => (roundKey(one) === roundKey(other) ? [[one, other] as const] : [])),
    );
  const toRival = await loadRivalMaker(context, cases);
  const rounds = contests.map(([one, other]) =>
    Object.assign(pick(one, 'year', 'yearType'), {
      modelTypeName: String(one.names.modelTypeId),
      rivals: [toRival(one), toRival(other)] as const,
    }),
  );
  if (rounds.some(({ rivals }) => rivals.every((rival) => !rival.own))) {
    throw new Refusal(Code.forbidden, REFUSED.beyondScope);
  }
  return { children, cases, contests, rounds };
}
