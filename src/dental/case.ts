// The words and values of a case: one child in one model.
import { enumeration, verbatim, type Label } from '@/config';
import type { DeclineReason, Stamp, Teeth } from './teeth';

export const Status = { notExamined: 1, awaitingTreatment: 2, finished: 3 } as const;
export const Verify = { pending: 0, approved: 1, rejected: 2 } as const;
export const FollowUp = { hasRevisit: 1, none: 2 } as const;

export function isExamined({ status }: { readonly status: number }): boolean {
  return status !== Status.notExamined;
}

/** What stands in an erased child's name. The Chinese is what the case stores. */
export const ERASED: Label = ['已删除身份信息', 'Identity erased'];

export const ERASED_NOTE: Label = [
  '该儿童的身份信息已应家长要求删除。个案仍计入统计，但不能再编辑。',
  "This child's identity was erased at a guardian's request. The case still counts, and cannot be edited.",
];

export function isErased({ erasedAt }: { readonly erasedAt: string | null }): boolean {
  return erasedAt !== null;
}

/** A case's name, for showing. */
export function childLabel({ name }: { readonly name: string }): Label {
  return name === ERASED[0] ? ERASED : verbatim(name);
}

export const consents = enumeration(
  ['unknown', '未收回', 'Unknown', 'neutral'],
  ['given', '同意', 'Given', 'success'],
  ['refused', '不同意', 'Refused', 'error'],
  ['withdrawn', '已撤回', 'Withdrawn', 'warning'],
);

export const relations = enumeration(
  ['mother', '母亲', 'Mother'],
  ['father', '父亲', 'Father'],
  ['other', '其他监护人', 'Other guardian'],
);

export const absences = enumeration(
  ['leave', '请假', 'On leave'],
  ['transferred', '已转学', 'Changed school'],
  ['refused', '拒绝检查', 'Refused the exam'],
  ['other', '其他原因', 'Other reason'],
);

/** The guardian has said no, so no treatment is to come. */
export function isDeclined({ consent }: Pick<CaseRecord, 'consent'>): boolean {
  return consent === 'refused' || consent === 'withdrawn';
}

/** Any one of them blocks fluoride. */
export const contraindications = enumeration(
  ['asthma', '哮喘', 'Asthma'],
  ['allergy', '过敏', 'Allergy'],
  ['ulcer', '口腔溃疡', 'Mouth ulcer'],
);

/** What is unlikely enough that a save must confirm it. */
export const doubts = enumeration(
  ['toothChange', '牙的变化', 'Change of a tooth'],
  ['lateConsent', '同意晚于操作', 'Consent after treatment'],
  ['beforeWithdrawal', '操作早于撤回', 'Treated before the withdrawal'],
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

/** The part of a case that the clinical rules read. Its manifest declares these fields and more. */
export interface CaseRecord {
  readonly idCard: string | null;
  readonly documentType: string | null;
  readonly documentNumber: string | null;
  readonly gender: number | null;
  readonly birthDate: string | null;
  readonly consent: (typeof consents)[number]['value'];
  readonly consentDate: string | null;
  readonly examinerId: number | null;
  readonly examDate: string | null;
  readonly operatorId: number | null;
  readonly treatmentDate: string | null;
  readonly material: string | null;
  readonly batch: string | null;
  readonly teeth: Teeth | null;
  readonly contraindications: readonly string[];
  readonly fluorideApplied: boolean;
  readonly fluorideMethod: number | null;
  readonly fluorideReason: DeclineReason | null;
  readonly answers: object | null;
  readonly pathogenIds: readonly number[];
  readonly photos: readonly unknown[];
  /** The doubts that a save confirms. They hold for that save alone, and are not stored. */
  readonly confirmed: readonly (typeof doubts)[number]['value'][];
  readonly countedInId: number | null;
  readonly status: number;
}

export type Fault = readonly [field: keyof CaseRecord, problem: Label];

/** The case's own fields that describe its latest sitting. */
export const SITTING_FIELDS = ['operatorId', 'treatmentDate', 'material', 'batch'] as const;

export type SittingValues = Pick<CaseRecord, (typeof SITTING_FIELDS)[number]>;

export function isSittingField(name: string): boolean {
  return SITTING_FIELDS.some((field) => field === name);
}

/** A stamp, as the case's own fields would say it. */
export function fromStamp({ operatorId, treatedOn, material, batch }: Stamp = {}): SittingValues {
  return {
    operatorId: operatorId ?? null,
    treatmentDate: treatedOn ?? null,
    material: material ?? null,
    batch: batch ?? null,
  };
}
