// A figure is a number that a table, a headline, a chart and an export all show alike.
import { joinedBy, labelOf, roundChoices, verbatim, type Label } from '@/config';
import { COUNTS, doneTowardQuota, sumCounts, type CountName, type Counts } from '@/dental/counts';
import { Programme, Round } from '@/dental/form';
import {
  COMPLETION,
  completionRatio,
  indicatorFormula,
  indicatorRatio,
  INDICATORS,
  isBelow,
  ratioText,
  ratioValue,
  type IndicatorName,
  type Ratio,
} from '@/dental/indicators';
import {
  WORK_COUNTS,
  type QuotaLine,
  type QuotaFigures,
  type Statistics,
  type Work,
} from '../calls';

export const BOTH_ROUNDS = [Round.firstVisit, Round.revisit] as const;

/** What the calls gave for one row, or for the total. */
export interface Numbers {
  /** By round. A round without work is absent. */
  readonly rounds?: Readonly<Partial<Record<number, Counts>>>;
  readonly work?: Work;
  readonly quota?: QuotaFigures & Pick<QuotaLine, 'quotaOnly'>;
}

/** Null where there is no such number, as for the quota of a region that has none. */
export type Value = number | Ratio | null;

export interface Figure {
  /** The name that the call sorts by, then a dot and the round, as in `examined.1`. */
  readonly key: string;
  readonly label: Label;
  /** Such as the round. Shown beside the label where no grouped table header gives it. */
  readonly qualifier?: Label;
  readonly read: (numbers: Numbers) => Value;
  readonly formula?: Label;
  /** The counts that a rate is made of. */
  readonly terms?: readonly Figure[];
  /** In percent. */
  readonly target?: number;
  /** The cases that add up to it. */
  readonly cases?: { readonly count: CountName; readonly rounds: readonly number[] };
}

/** What a model type decides about its figures. */
export interface ModelTypeFacts extends Pick<Statistics, 'targets' | 'wholeMouth'> {
  readonly programme: number;
}

export type FigureName = CountName | IndicatorName;

const NOTHING = sumCounts([]);
const whole = new Intl.NumberFormat('en-US');

export function formatValue(value: Value): string {
  if (value === null) {
    return '—';
  }
  return typeof value === 'number' ? whole.format(value) : ratioText(value);
}

export function isRatio(value: Value): value is Ratio {
  return typeof value === 'object' && value !== null;
}

export function magnitude(value: Value): number | null {
  return isRatio(value) ? ratioValue(value) : value;
}

export function formatFraction({ numerator, denominator }: Ratio): string {
  return `${formatValue(numerator)} / ${formatValue(denominator)}`;
}

export function missesTarget({ target }: Figure, value: Value): boolean {
  return target !== undefined && isRatio(value) && isBelow(value, target);
}

export function qualified(label: Label, qualifier: Label | undefined): Label {
  return qualifier ? [`${label[0]}（${qualifier[0]}）`, `${label[1]} (${qualifier[1]})`] : label;
}

export function targetLabel(percent: number): Label {
  return [`目标 ${percent}%`, `Target ${percent}%`];
}

export function roundName(yearType: number): Label {
  return labelOf(roundChoices, yearType);
}

/** Names the teeth that the caries figures cover. */
export function teethCounted({ programme, wholeMouth }: ModelTypeFacts): Label {
  const kind: Label = programme === Programme.sealant ? ['恒牙', 'permanent'] : ['乳牙', 'primary'];
  return wholeMouth
    ? [`全口${kind[0]}`, `${kind[1]} teeth, whole mouth`]
    : [`${kind[0]}，仅目标牙`, `${kind[1]} target teeth only`];
}

function isIndicator(name: FigureName): name is IndicatorName {
  return name in INDICATORS;
}

/** Capitals mean permanent teeth, and small letters primary ones. */
function meanLabel({ programme }: ModelTypeFacts): Label {
  const index = programme === Programme.sealant ? 'DMFT' : 'dmft';
  return [`${INDICATORS.meanDmft.label[0]} ${index}`, `Mean ${index}`];
}

/** A count or an indicator of one round. */
export function roundFigure(name: FigureName, round: number, facts: ModelTypeFacts): Figure {
  const key = `${name}.${round}`;
  const countsIn = ({ rounds }: Numbers): Counts => rounds?.[round] ?? NOTHING;
  if (!isIndicator(name)) {
    const cases = { count: name, rounds: [round] };
    return { key, label: COUNTS[name], read: (numbers) => countsIn(numbers)[name], cases };
  }
  const { label, numerator, denominator } = INDICATORS[name];
  return {
    key,
    label: name === 'meanDmft' ? meanLabel(facts) : label,
    read: (numbers) => indicatorRatio(name, countsIn(numbers)),
    formula: indicatorFormula(name),
    terms: [...denominator, ...numerator].map((count) => roundFigure(count, round, facts)),
    target: facts.targets[name],
  };
}

const APPLICATIONS: Label = ['涂氟人次', 'Fluoride applications'];

const WORK_LABELS: Readonly<Record<keyof Work, Label>> = {
  schools: ['服务学校数', 'Schools served'],
  days: ['工作天数', 'Days worked'],
  examined: ['检查人次', 'Exams'],
  sealedChildren: ['封闭人次', 'Sealing visits'],
  sealedTeeth: COUNTS.sealedTeeth,
  resealedTeeth: COUNTS.resealedTeeth,
  fluorideChildren: APPLICATIONS,
};

export function workFigure(name: keyof Work, rounds: readonly number[]): Figure {
  const count = WORK_COUNTS.find((each) => each === name);
  return {
    key: name,
    label: WORK_LABELS[name],
    read: ({ work }) => work?.[name] ?? null,
    cases: count && { count, rounds },
  };
}

export function overBothRounds({ rounds }: Numbers): Counts {
  return sumCounts(BOTH_ROUNDS.flatMap((round) => rounds?.[round] ?? []));
}

export const applications: Figure = {
  key: 'applications',
  label: APPLICATIONS,
  read: (numbers) => overBothRounds(numbers).fluorideChildren,
  cases: { count: 'fluorideChildren', rounds: BOTH_ROUNDS },
};

export const distinctChildren: Figure = {
  key: 'distinctChildren',
  label: ['涂氟儿童数（去重）', 'Distinct children'],
  read: (numbers) => doneTowardQuota(overBothRounds(numbers)),
};

export function quotaFigures(programme: number): [amount: Figure, done: Figure, rate: Figure] {
  const unit: Label = programme === Programme.sealant ? ['牙', 'teeth'] : ['人', 'children'];
  const amount: Figure = {
    key: 'quota',
    label: qualified(['任务量', 'Quota'], unit),
    read: ({ quota }) => quota?.quota || null,
  };
  const done: Figure = {
    key: 'done',
    label: qualified(['完成量', 'Done'], unit),
    read: ({ quota }) => (quota?.quotaOnly ? quota.done || null : (quota?.done ?? null)),
  };
  const rate: Figure = {
    key: 'completion',
    label: COMPLETION,
    read: ({ quota }) =>
      quota?.quota && !quota.quotaOnly ? completionRatio(quota.done, quota.quota) : null,
    formula: joinedBy(verbatim(' ÷ '), [done.label, amount.label]),
    terms: [amount, done],
  };
  return [amount, done, rate];
}
