// What a user is told, and asked, when a child cannot simply be enrolled.
import { joinWithCommas, pick, type Label } from '@/config';
import { DETAILS, NUMBER_WEIGHT } from '@/dental/matching';
import type { Lookalike } from '@/dental/matchList';
import { masked } from '@/engine/core/sensitive';
import { hasId } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import { SHOWN_OF_CANDIDATE, type Candidate, type Question } from '../../calls';
import type { KnownRecord } from './known';

export interface Refused {
  readonly reason: Label;
  readonly question?: Question;
}

/** The other case may be outside the user's scope, so these do not say where it is or whose. */
export const REFUSED = {
  repeated: {
    reason: ['与本文件中的另一行是同一名儿童', 'The same child as another row of this file'],
  },
  onTwoRosters: {
    reason: [
      '该儿童已在本名单中（无身份证号），其号码又登记在别的名单里。请管理员先合并这两份档案',
      'The child is here without a number, and on another roster with it. Have an admin merge the two first',
    ],
  },
  numberTaken: {
    reason: [
      '该身份证号本年度已登记为另一姓名，请核对',
      'This ID number is enrolled this year under another name. Check both',
    ],
  },
  examinedElsewhere: {
    reason: [
      '该儿童本年度已在别处参加过本项目的这一轮检查，不能重复登记。如已转学，请申请转入',
      'This child has already been examined elsewhere in this round of the programme. If they have changed school, ask for a transfer',
    ],
    question: { kind: 'transfer' },
  },
  atOtherHospital: {
    reason: [
      '该儿童本轮在另一家医院的名单中。如已转学，请申请转入，对方同意后即可',
      "This child is on another hospital's roster in this round. If they have changed school, ask for a transfer",
    ],
    question: { kind: 'transfer' },
  },
  erased: {
    reason: [
      '该儿童的身份信息已应家长要求删除，原有检查仍计入统计。只有家长要求再次参加时才可重新登记',
      "This child's identity was erased at a guardian's request, and their exams still count. Enrol them again only if the guardian asks",
    ],
    question: { kind: 'erased' },
  },
} as const satisfies Record<string, Refused>;

const MAX_CANDIDATES = 5;

function perhapsReason({ differing }: Lookalike<KnownRecord>): Label {
  const [zh, en] = joinWithCommas(differing.map((detail) => DETAILS[detail]));
  return [
    `可能是已登记过的儿童${zh && `（${zh}不同）`}。请在导入名单或现场登记时确认是否为同一人`,
    `This may be a child who is known already${en && ` (with another ${en})`}. Say whether it is, in a roster's preview or the walk-in form`,
  ];
}

/** Gives a function that asks about some of these lookalikes. Of one out of scope it shows no value. */
export async function loadAsker(
  context: Context,
  all: readonly Lookalike<KnownRecord>[],
): Promise<(lookalikes: readonly Lookalike<KnownRecord>[]) => Refused> {
  const ids = all.flatMap(({ record }) => record.case?.id ?? []);
  const rows = ids.length > 0 ? await readAll(context, caseResource, hasId(caseResource, ids)) : [];
  const inScope = new Map(rows.map((row) => [row.id, masked(caseResource, row)]));
  const toCandidate = ({ record, differing }: Lookalike<KnownRecord>): Candidate => {
    const row = inScope.get(record.case?.id ?? 0);
    return {
      childId: record.childId,
      differing,
      known: row ? { ...pick(row, ...SHOWN_OF_CANDIDATE), model: String(row.names.modelId) } : null,
    };
  };
  return (lookalikes) => ({
    reason: perhapsReason(lookalikes[0] as Lookalike<KnownRecord>),
    question: {
      kind: 'perhaps',
      candidates: lookalikes.slice(0, MAX_CANDIDATES).map(toCandidate),
      sharesNumber: lookalikes.some(({ weight }) => weight === NUMBER_WEIGHT),
    },
  });
}
