// The one definition of each indicator. Pages, exports and warnings all read it.
import type { Label } from '@/config';
import { COUNTS, type CountName, type Counts } from './counts';

export interface Indicator {
  readonly label: Label;
  /** The counts that are added up above the line, and below it. */
  readonly numerator: readonly CountName[];
  readonly denominator: readonly CountName[];
  /** A number of teeth per child, and no percentage. */
  readonly mean?: true;
  /** The model type's field that holds its target, in percent. */
  readonly target?: 'examTarget' | 'sealingTarget' | 'intactTarget';
}

const DEFINITIONS = {
  examRate: {
    label: ['检查率（按应检）', 'Exam rate (of enrolled)'],
    numerator: ['examined'],
    denominator: ['enrolled'],
  },
  consentedExamRate: {
    label: ['检查率（按同意）', 'Exam rate (of consenting)'],
    numerator: ['consentedExamined'],
    denominator: ['consented'],
    target: 'examTarget',
  },
  sealingRate: {
    label: ['封闭率', 'Sealing rate'],
    numerator: ['indicatedSealed'],
    denominator: ['indicatedChildren'],
    target: 'sealingTarget',
  },
  intactRate: {
    label: ['完好率', 'Intact rate'],
    numerator: ['intactTeeth'],
    denominator: ['recheckedTeeth'],
    target: 'intactTarget',
  },
  retentionRate: {
    label: ['保留率', 'Retention rate'],
    numerator: ['intactTeeth', 'partlyLostTeeth'],
    denominator: ['recheckedTeeth'],
  },
  prevalence: {
    label: ['患龋率', 'Caries prevalence'],
    numerator: ['cariesChildren'],
    denominator: ['examined'],
  },
  meanDmft: {
    label: ['龋均', 'Mean DMFT'],
    numerator: ['decayedTeeth', 'missingTeeth', 'filledTeeth'],
    denominator: ['examined'],
    mean: true,
  },
  filledRatio: {
    label: ['龋补充填比', 'Filled ratio'],
    numerator: ['filledTeeth'],
    denominator: ['decayedTeeth', 'filledTeeth'],
  },
  treatedShare: {
    label: ['转诊治疗率', 'Treated share'],
    numerator: ['referredTreated'],
    denominator: ['referredChildren'],
  },
  fluorideRate: {
    label: ['涂氟率', 'Fluoride rate'],
    numerator: ['enrolledFluoride'],
    denominator: ['enrolled'],
  },
  bothRoundsRate: {
    label: ['两次涂氟率', 'Both-rounds rate'],
    numerator: ['enrolledBothRounds'],
    denominator: ['enrolled'],
  },
} as const satisfies Record<string, Indicator>;

export type IndicatorName = keyof typeof DEFINITIONS;

export const INDICATORS: Readonly<Record<IndicatorName, Indicator>> = DEFINITIONS;

/** In percent. An indicator with no target in this programme is absent. */
export type Targets = Readonly<Partial<Record<IndicatorName, number>>>;

/** Kept as two whole numbers, so that rounding and comparing are exact. */
export interface Ratio {
  readonly numerator: number;
  readonly denominator: number;
  readonly mean?: boolean;
}

export function indicatorRatio(name: IndicatorName, counts: Counts): Ratio {
  const { numerator, denominator, mean } = INDICATORS[name];
  const added = (names: readonly CountName[]): number =>
    names.reduce((sum, count) => sum + counts[count], 0);
  return { numerator: added(numerator), denominator: added(denominator), mean };
}

export const COMPLETION: Label = ['任务完成率', 'Quota completion'];

/** `done` is what `doneTowardQuota` gives. */
export function completionRatio(done: number, quota: number): Ratio {
  return { numerator: done, denominator: quota };
}

/** The percentage or the mean, rounded half up to two decimals. Null if the denominator is zero. */
export function ratioValue({ numerator, denominator, mean }: Ratio): number | null {
  const hundredths = numerator * (mean ? 100 : 10_000);
  return denominator === 0
    ? null
    : Math.floor((2 * hundredths + denominator) / (2 * denominator)) / 100;
}

/** As people read it: `88.57%`, `1.71`, or a dash. */
export function ratioText(ratio: Ratio): string {
  const value = ratioValue(ratio);
  return value === null ? '—' : `${value.toFixed(2)}${ratio.mean ? '' : '%'}`;
}

/** Judged before rounding: 89.999% misses 90%. A rate with no denominator misses nothing. */
export function isBelow({ numerator, denominator }: Ratio, percent: number): boolean {
  return numerator * 10_000 < Math.round(percent * 100) * denominator;
}

/** Such as "(完好牙数 + 部分脱落牙数) ÷ 复查牙数". */
export function indicatorFormula(name: IndicatorName): Label {
  const { numerator, denominator } = INDICATORS[name];
  const written = (language: 0 | 1): string =>
    [numerator, denominator]
      .map((side) => side.map((count) => COUNTS[count][language]))
      .map((terms) => (terms.length > 1 ? `(${terms.join(' + ')})` : terms.join()))
      .join(' ÷ ');
  return [written(0), written(1)];
}

export function indicatorTargets(
  modelType: Readonly<Record<NonNullable<Indicator['target']>, number | null>>,
): Targets {
  return Object.fromEntries(
    Object.entries(INDICATORS).flatMap(([name, { target }]) => {
      const percent = target && modelType[target];
      return typeof percent === 'number' ? [[name, percent]] : [];
    }),
  );
}
