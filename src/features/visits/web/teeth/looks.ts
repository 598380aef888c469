// The ways in which a tooth can look, each with a word short enough to stand under it.
import type { Label } from '../../../../config/label';
import { conditionOf, type Tooth } from '../../../../dental/teeth';

interface Look {
  readonly word: Label;
  /** A permanent tooth that looks so, for the legend. */
  readonly sample: Tooth;
}

export const LOOKS = {
  sound: { word: ['无龋', 'Sound'], sample: { code: '0' } },
  sealed: { word: ['已封闭', 'Sealed'], sample: { code: '0', indicated: true, sealed: true } },
  due: { word: ['待封闭', 'To seal'], sample: { code: '0', indicated: true } },
  declined: {
    word: ['未封闭', 'Not sealed'],
    sample: { code: '0', indicated: true, reason: 'other' },
  },
  intact: { word: ['完好', 'Intact'], sample: { code: '6', retention: 'intact' } },
  partlyLost: { word: ['部分脱落', 'Partly lost'], sample: { code: '6', retention: 'partlyLost' } },
  lost: { word: ['脱落', 'Lost'], sample: { code: '0', retention: 'lost' } },
  resealed: {
    word: ['已重封', 'Resealed'],
    sample: { code: '0', retention: 'lost', resealed: true },
  },
  sealant: { word: ['有封闭', 'Sealant'], sample: { code: '6' } },
  caries: { word: ['龋', 'Caries'], sample: { code: '1' } },
  filledWithCaries: { word: ['充填有龋', 'Filled, caries'], sample: { code: '2' } },
  filled: { word: ['已充填', 'Filled'], sample: { code: '3' } },
  missingFromCaries: { word: ['龋失', 'Lost to caries'], sample: { code: '4' } },
  missingOtherwise: { word: ['缺失', 'Missing'], sample: { code: '5' } },
  crown: { word: ['冠', 'Crown'], sample: { code: '7' } },
  unerupted: { word: ['未萌出', 'Not in yet'], sample: { code: '8' } },
  notRecorded: { word: ['不记录', 'Left out'], sample: { code: '9' } },
} as const satisfies Record<string, Look>;

export type LookName = keyof typeof LOOKS;

/** The one thing most worth knowing of a tooth: disease first, then its sealant. */
export function lookOf(number: number, tooth: Tooth | undefined): LookName | undefined {
  const condition = conditionOf(number, tooth?.code);
  if (!tooth || (condition !== 'sound' && condition !== 'sealant')) {
    return condition;
  }
  if (tooth.retention) {
    return tooth.resealed ? 'resealed' : tooth.retention;
  }
  if (tooth.sealed) {
    return 'sealed';
  }
  return tooth.indicated ? (tooth.reason ? 'declined' : 'due') : condition;
}
