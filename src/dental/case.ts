// The words and values of a case: one child in one model.
import { enumeration } from '../config/enumerations';

export const Status = { notExamined: 1, awaitingTreatment: 2, finished: 3 } as const;
export const Verify = { pending: 0, approved: 1, rejected: 2 } as const;
export const FollowUp = { hasRevisit: 1, none: 2 } as const;

export function isExamined({ status }: { readonly status: number }): boolean {
  return status !== Status.notExamined;
}

export const consents = enumeration(
  ['unknown', '未收回', 'Unknown', 'neutral'],
  ['given', '同意', 'Given', 'success'],
  ['refused', '不同意', 'Refused', 'error'],
  ['withdrawn', '已撤回', 'Withdrawn', 'warning'],
);

export const absences = enumeration(
  ['leave', '请假', 'On leave'],
  ['transferred', '已转学', 'Changed school'],
  ['refused', '拒绝检查', 'Refused the exam'],
  ['other', '其他原因', 'Other reason'],
);

/** Any one of them blocks fluoride. */
export const contraindications = enumeration(
  ['asthma', '哮喘', 'Asthma'],
  ['allergy', '过敏', 'Allergy'],
  ['ulcer', '口腔溃疡', 'Mouth ulcer'],
);

/** Whole years from one `yyyy-mm-dd` date to another. */
export function ageOn(day: string, birthDate: string): number {
  const years = Number(day.slice(0, 4)) - Number(birthDate.slice(0, 4));
  return day.slice(5) < birthDate.slice(5) ? years - 1 : years;
}

/** Whether the age lies outside the model type's range, which only warns. */
export function isOutOfAge(
  age: number,
  { minAge, maxAge }: Readonly<Record<'minAge' | 'maxAge', number | null>>,
): boolean {
  return age < (minAge ?? 0) || age > (maxAge ?? Infinity);
}
