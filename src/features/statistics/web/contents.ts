// Which figures each round of each programme shows.
import type { Label } from '@/config';
import type { CountName } from '@/dental/counts';
import { Programme, Round } from '@/dental/form';
import type { FigureName } from './figures';

type Topic = readonly [label: Label, names: readonly FigureName[]];

interface Contents {
  /** The table's grouped headers. `CARIES` follows them. */
  readonly topics: readonly Topic[];
  readonly headlines: readonly FigureName[];
  readonly charts: readonly FigureName[];
  /** Charted by month. The second is the round's main work count. */
  readonly trend: readonly [CountName, CountName];
  /** The shorter list for a page that shows both rounds side by side. */
  readonly brief: readonly FigureName[];
}

const EXAMS: Topic = [
  ['口腔检查', 'Exams'],
  ['enrolled', 'consented', 'examined', 'examRate', 'consentedExamRate'],
];

export const CARIES: Topic = [
  ['龋病', 'Caries'],
  [
    'cariesChildren',
    'prevalence',
    'decayedTeeth',
    'missingTeeth',
    'filledTeeth',
    'meanDmft',
    'filledRatio',
    'highRiskChildren',
  ],
];

export const REFERRALS: Topic = [
  ['转诊', 'Referrals'],
  ['referredChildren', 'referredTreated', 'treatedShare'],
];

export const PROGRESS: Topic = [
  ['进度', 'Progress'],
  ['awaitingTreatment', 'toReview', 'rejected'],
];

const SEALANT_FIRST: Contents = {
  topics: [
    EXAMS,
    [
      ['窝沟封闭', 'Sealing'],
      [
        'indicatedChildren',
        'sealedChildren',
        'sealingRate',
        'indicatedTeeth',
        'sealedTeeth',
        'resealedTeeth',
      ],
    ],
  ],
  headlines: [
    'examined',
    'sealedChildren',
    'sealedTeeth',
    'consentedExamRate',
    'sealingRate',
    'prevalence',
  ],
  charts: ['sealingRate', 'consentedExamRate', 'sealedTeeth', 'prevalence'],
  trend: ['examined', 'sealedTeeth'],
  brief: ['examined', 'consentedExamRate', 'sealedChildren', 'sealedTeeth', 'sealingRate'],
};

const SEALANT_REVISIT: Contents = {
  topics: [
    [
      ['封闭剂保留', 'Retention'],
      [
        'recheckedChildren',
        'recheckedTeeth',
        'intactTeeth',
        'partlyLostTeeth',
        'lostTeeth',
        'intactRate',
        'retentionRate',
      ],
    ],
    [
      ['复查时封闭', 'Sealed at the revisit'],
      ['resealedTeeth', 'notResealedTeeth', 'sealedTeeth'],
    ],
    EXAMS,
  ],
  headlines: [
    'recheckedChildren',
    'recheckedTeeth',
    'notResealedTeeth',
    'intactRate',
    'retentionRate',
    'prevalence',
  ],
  charts: ['intactRate', 'retentionRate', 'recheckedTeeth', 'prevalence'],
  trend: ['intactTeeth', 'recheckedTeeth'],
  brief: ['recheckedChildren', 'recheckedTeeth', 'intactRate', 'retentionRate', 'sealedTeeth'],
};

const FLUORIDE: Label = ['涂氟', 'Fluoride'];

const FLUORIDE_FIRST: Contents = {
  topics: [EXAMS, [FLUORIDE, ['fluorideChildren', 'fluorideRate']]],
  headlines: [
    'examined',
    'fluorideChildren',
    'consentedExamRate',
    'fluorideRate',
    'prevalence',
    'meanDmft',
  ],
  charts: ['consentedExamRate', 'fluorideRate', 'fluorideChildren', 'prevalence'],
  trend: ['examined', 'fluorideChildren'],
  brief: ['examined', 'consentedExamRate', 'fluorideChildren', 'fluorideRate'],
};

const FLUORIDE_REVISIT: Contents = {
  ...FLUORIDE_FIRST,
  topics: [
    EXAMS,
    [FLUORIDE, ['fluorideChildren', 'fluorideRate', 'bothRoundsChildren', 'bothRoundsRate']],
  ],
  headlines: [
    'examined',
    'fluorideChildren',
    'bothRoundsChildren',
    'fluorideRate',
    'bothRoundsRate',
    'prevalence',
  ],
  charts: ['consentedExamRate', 'fluorideRate', 'bothRoundsRate', 'fluorideChildren', 'prevalence'],
};

export function roundContents(programme: number, round: number): Contents {
  const [first, revisit] =
    programme === Programme.sealant
      ? [SEALANT_FIRST, SEALANT_REVISIT]
      : [FLUORIDE_FIRST, FLUORIDE_REVISIT];
  return round === Round.firstVisit ? first : revisit;
}

/** Roster counts belong to no doctor, and these rates would judge the examiner by others' work. */
export const NOT_PER_DOCTOR: readonly FigureName[] = [
  'enrolled',
  'consented',
  'rejected',
  'examRate',
  'consentedExamRate',
  'sealingRate',
  'fluorideRate',
  'bothRoundsRate',
];
