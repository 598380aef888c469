// What statistics count. Counts add up over any set of cases; rates are made from their sums.
import type { Label } from '@/config';

export const COUNTS = {
  enrolled: ['应检人数', 'Enrolled'],
  consented: ['同意人数', 'Consented'],
  examined: ['检查人数', 'Examined'],
  consentedExamined: ['同意且已检人数', 'Consented and examined'],

  // The work in hand, which shows where a transferred child now is.
  listed: ['在册人数', 'On the roster'],
  listedExamined: ['在册已检人数', 'On the roster and examined'],
  awaitingTreatment: ['待执行人数', 'Pending execution'],
  toReview: ['待审核人数', 'To review'],
  rejected: ['已驳回人数', 'Rejected'],
  dueForRevisit: ['应复查人数', 'Due for a revisit'],
  /** Those of `notResealedTeeth` whose guardian has not said no. */
  toResealTeeth: ['待重新封闭牙数', 'Teeth to reseal'],

  cariesChildren: ['患龋人数', 'Children with caries'],
  decayedTeeth: ['龋牙数', 'Decayed teeth'],
  missingTeeth: ['失牙数', 'Missing teeth'],
  filledTeeth: ['补牙数', 'Filled teeth'],
  highRiskChildren: ['高风险人数', 'Children at high risk'],
  /** With decay in any tooth, whichever dentition the programme counts. */
  referredChildren: ['转诊人数', 'Children referred'],
  referredTreated: ['转诊后已治疗人数', 'Referred and treated'],

  // A tooth that an earlier case sealed is in none of these. Sealing it again is resealing.
  indicatedChildren: ['适应证人数', 'Children indicated'],
  indicatedTeeth: ['适应证牙数', 'Teeth indicated'],
  sealedChildren: ['封闭人数', 'Children sealed'],
  sealedTeeth: ['封闭牙数', 'Teeth sealed'],

  recheckedChildren: ['复查人数', 'Children rechecked'],
  recheckedTeeth: ['复查牙数', 'Teeth rechecked'],
  intactTeeth: ['完好牙数', 'Intact teeth'],
  partlyLostTeeth: ['部分脱落牙数', 'Partly lost'],
  lostTeeth: ['全部脱落牙数', 'Lost'],
  resealedTeeth: ['重新封闭牙数', 'Teeth resealed'],
  /** Sealant partly or wholly lost from a tooth free of caries, and not put back. */
  notResealedTeeth: ['脱落未补牙数', 'Lost and not resealed'],

  fluorideChildren: ['涂氟人数', 'Children given fluoride'],
  /** Counted at the second application. */
  bothRoundsChildren: ['两次涂氟人数', 'Children with both rounds'],

  // Treated children again, under their exam's doctor and day. A rate's two sides then always fall
  // in the same row, so it cannot pass 100%.
  indicatedSealed: ['适应证且已封闭人数', 'Indicated and sealed'],
  enrolledFluoride: ['应检且已涂氟人数', 'Enrolled and given fluoride'],
  enrolledBothRounds: ['应检且两次涂氟人数', 'Enrolled and given both rounds'],
} as const satisfies Record<string, Label>;

/** A child is at high risk with decay in a first permanent molar, or in this many primary teeth. */
export const HIGH_RISK_PRIMARY_TEETH = 4;

export type CountName = keyof typeof COUNTS;
export type Counts = Readonly<Record<CountName, number>>;

export const COUNT_NAMES = Object.keys(COUNTS) as CountName[];

export function countsFrom<Value>(valueOf: (name: CountName) => Value): Record<CountName, Value> {
  const entries = COUNT_NAMES.map((name) => [name, valueOf(name)]);
  return Object.fromEntries(entries) as Record<CountName, Value>;
}

export function sumCounts(rows: readonly Counts[]): Counts {
  return countsFrom((name) => rows.reduce((sum, row) => sum + row[name], 0));
}

/**
 * What counts toward a quota, given the counts of both rounds: teeth sealed, or distinct children
 * given fluoride. A programme has none of the other's.
 */
export function doneTowardQuota(
  counts: Pick<Counts, 'sealedTeeth' | 'fluorideChildren' | 'bothRoundsChildren'>,
): number {
  return counts.sealedTeeth + counts.fluorideChildren - counts.bothRoundsChildren;
}
