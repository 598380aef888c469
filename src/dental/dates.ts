// The rules of a case's dates.
import { addMonths, type Label } from '@/config';
import type { CaseRecord, Fault } from './case';
import { treatmentDays } from './sittings';

/** When a model's work is planned. */
interface Period {
  readonly year: number;
  readonly startDate: string;
  readonly endDate: string;
}

export interface DateContext {
  readonly today: string;
  /** The case as it is stored. */
  readonly before?: CaseRecord;
  /** At a revisit, the last day of the first visit. */
  readonly notBefore?: string | null;
  readonly period?: Period;
  /** A consent date that comes from another case, and is not judged again. */
  readonly carriedConsentDate?: string | null;
}

/** Less than a year, so that a mistyped year does not pass for a delay. */
const MARGIN_MONTHS = 9;
/** Consent slips go home some time before the visit. */
const CONSENT_LEAD_MONTHS = 3;

type Dated = readonly [field: 'examDate' | 'treatmentDate' | 'consentDate', day: string];

/** The dates that a save sets or changes. Only these are judged, so that old cases stay editable. */
function datesSet(values: CaseRecord, { before, carriedConsentDate }: DateContext): Dated[] {
  const fresh = (field: Dated[0], days: (string | null)[], known: unknown[]): Dated[] =>
    days.flatMap((day) => (day && !known.includes(day) ? [[field, day] as const] : []));
  return [
    ...fresh('consentDate', [values.consentDate], [before?.consentDate, carriedConsentDate]),
    ...fresh('examDate', [values.examDate], [before?.examDate]),
    ...fresh('treatmentDate', treatmentDays(values), before ? treatmentDays(before) : []),
  ];
}

/** A guardian may withdraw at any time, however long after the work. */
function isWithdrawal([field]: Dated, { consent }: CaseRecord): boolean {
  return field === 'consentDate' && consent === 'withdrawn';
}

function farFrom(period: Period, dated: Dated, values: CaseRecord): Label | undefined {
  const { year, startDate, endDate } = period;
  const [, day] = dated;
  if (day >= `${year}-01-01` && day <= `${year + 1}-12-31`) {
    return undefined;
  }
  const [from = ''] = [`${year}-01-01`, addMonths(startDate, -MARGIN_MONTHS)].sort();
  const [, to = ''] = [`${year + 1}-12-31`, addMonths(endDate, MARGIN_MONTHS)].sort();
  return day < from || (day > to && !isWithdrawal(dated, values))
    ? [
        `${day} 与模型的年度（${year}）相差太远，须在 ${from} 至 ${to} 之间`,
        `${day} is too far from the model's year (${year}). It must be from ${from} to ${to}`,
      ]
    : undefined;
}

const AFTER_TODAY: Label = ['不能晚于今天', 'Cannot be after today'];
const BEFORE_BIRTH: Label = ['不能早于出生日期', 'Cannot be before the birth date'];

/** `values` have their stamps. Of two faults of one field, the later is the one to tell. */
export function* dateFaults(values: CaseRecord, context: DateContext): Generator<Fault> {
  const { today, notBefore, period, before } = context;
  const { birthDate, examDate } = values;
  if ((birthDate ?? '') > today) {
    yield ['birthDate', AFTER_TODAY];
  }
  for (const dated of datesSet(values, context)) {
    const [field, day] = dated;
    const problem =
      (day > today && AFTER_TODAY) ||
      (day < (birthDate ?? '') && BEFORE_BIRTH) ||
      (period && farFrom(period, dated, values));
    if (problem) {
      yield [field, problem];
    }
  }
  if (examDate && birthDate && examDate < birthDate) {
    yield ['examDate', BEFORE_BIRTH];
  }
  if (examDate && notBefore && examDate < notBefore) {
    yield [
      'examDate',
      [`不能早于初诊（${notBefore}）`, `Cannot be before the first visit (${notBefore})`],
    ];
  }
  const [firstDay] = treatmentDays(values);
  if (examDate && firstDay && firstDay < examDate) {
    // The case's own treatment date does not show an earlier sitting, so the message names it.
    const isHidden =
      firstDay !== values.treatmentDate && before && treatmentDays(before).includes(firstDay);
    yield isHidden
      ? [
          'examDate',
          [`不能晚于第一次操作（${firstDay}）`, `Cannot be after the first sitting (${firstDay})`],
        ]
      : ['treatmentDate', ['不能早于检查日期', 'Cannot be before the exam']];
  }
}

/** The dates that a save sets outside the model's own. They are accepted, and a sheet asks first. */
export function unplannedDays(values: CaseRecord, context: DateContext): string[] {
  const { period } = context;
  const unplanned = datesSet(values, context).filter((dated) => {
    const [field, day] = dated;
    const lead = field === 'consentDate' ? CONSENT_LEAD_MONTHS : 0;
    return (
      period &&
      !isWithdrawal(dated, values) &&
      (day > period.endDate || (day < period.startDate && day < addMonths(period.startDate, -lead)))
    );
  });
  return [...new Set(unplanned.map(([, day]) => day))];
}
