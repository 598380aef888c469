// What a save says that is too unlikely to be stored until someone has confirmed it.
import { joinWithSemicolons, type Label } from '@/config';
import { isDeclined, type CaseRecord } from './case';
import { aboutTooth } from './chart';
import { contradicted, type Baseline } from './earlier';
import { treatmentDays } from './sittings';
import { conditionOf, CONDITIONS, toothEntries } from './teeth';

export interface Doubt {
  readonly kind: CaseRecord['confirmed'][number];
  readonly message: Label;
}

function toothChanges({ teeth }: CaseRecord, before?: CaseRecord, baseline?: Baseline): Doubt[] {
  return toothEntries(teeth).flatMap(([number, { code }]): Doubt[] => {
    const earlier = code !== before?.teeth?.[number]?.code && contradicted(number, code, baseline);
    const condition = conditionOf(number, code);
    if (!earlier || !condition) {
      return [];
    }
    const [was, now] = [CONDITIONS[earlier.condition].label, CONDITIONS[condition].label];
    const then: Label =
      earlier.number === number
        ? [`为“${was[0]}”`, `was “${was[1]}”`]
        : [`已换成恒牙 ${earlier.number}`, `had given way to ${earlier.number}`];
    const message = aboutTooth(number, [
      `在 ${earlier.examDate} 检查时${then[0]}，本次却是“${now[0]}”`,
      `${then[1]} on ${earlier.examDate}, and is now “${now[1]}”`,
    ]);
    return [{ kind: 'toothChange', message }];
  });
}

function lateConsent(values: CaseRecord): Label | undefined {
  const { consent, consentDate } = values;
  const [firstDay] = treatmentDays(values);
  return consent === 'given' && consentDate && firstDay && consentDate > firstDay
    ? [
        `同意书日期（${consentDate}）晚于操作日期（${firstDay}）`,
        `The consent (${consentDate}) is dated after the treatment (${firstDay})`,
      ]
    : undefined;
}

/**
 * Whether a save says that its treatment was given before the guardian's no arrived, as a sheet that
 * was offline does. No sitting may be later than the day of that no.
 */
export function precedesWithdrawal(values: CaseRecord, before?: CaseRecord): boolean {
  const lastDay = before && isDeclined(before) ? before.consentDate : null;
  return (
    values.confirmed.includes('beforeWithdrawal') &&
    values.consent === 'withdrawn' &&
    lastDay !== null &&
    treatmentDays(values).every((day) => day <= lastDay)
  );
}

const BEFORE_WITHDRAWAL: Doubt = {
  kind: 'beforeWithdrawal',
  message: ['操作在家长撤回之前', 'The treatment came before the withdrawal'],
};

/** The doubts that this save raises. What the stored case says already is not doubted again. */
export function doubtsRaised(
  values: CaseRecord,
  before?: CaseRecord,
  baseline?: Baseline,
): Doubt[] {
  const late = lateConsent(values);
  const isNew = late && late[0] !== (before && lateConsent(before))?.[0];
  return [
    ...toothChanges(values, before, baseline),
    ...(isNew ? [{ kind: 'lateConsent', message: late } as const] : []),
    ...(precedesWithdrawal(values, before) ? [BEFORE_WITHDRAWAL] : []),
  ];
}

export function kindsOf(doubts: readonly Doubt[]): Doubt['kind'][] {
  return [...new Set(doubts.map(({ kind }) => kind))];
}

export function askToConfirm(doubts: readonly Doubt[]): Label {
  const [zh, en] = joinWithSemicolons(doubts.map(({ message }) => message));
  return [`${zh}。请核实，确认无误后才能保存`, `${en}. Check this, and confirm it to save`];
}
