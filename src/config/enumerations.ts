import type { Label } from './label';

/** The colour of a value's chip. A value without one is shown as plain text. */
export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error';

export interface Choice<Value extends number | string = number | string> {
  readonly value: Value;
  readonly label: Label;
  readonly tone?: Tone;
}

export type Enumeration<Value extends number | string = number | string> = readonly Choice<Value>[];

/** Declares an enumeration, one `[value, Chinese, English, tone?]` row per value. */
export function enumeration<const Value extends number | string>(
  ...rows: readonly (readonly [value: Value, zh: string, en: string, tone?: Tone])[]
): Enumeration<Value> {
  return rows.map(([value, zh, en, tone]) => ({ value, label: [zh, en], ...(tone && { tone }) }));
}

export function findChoice(choices: Enumeration, value: unknown): Choice | undefined {
  return choices.find((choice) => choice.value === value);
}

/** Empty for a value that is none of the choices. */
export function labelOf(choices: Enumeration, value: unknown): Label {
  return findChoice(choices, value)?.label ?? ['', ''];
}

/** The labels of those choices that are among the values, in the enumeration's order. */
export function labelsOf(choices: Enumeration, values: readonly unknown[]): Label[] {
  return choices.filter(({ value }) => values.includes(value)).map(({ label }) => label);
}

export type Edition = 'government' | 'business';

export const editions = enumeration<Edition>(
  ['government', '政府版', 'Government', 'info'],
  ['business', '商业版', 'Business', 'warning'],
);

export const genders = enumeration([0, '男', 'Male'], [1, '女', 'Female']);

export const schoolTypes = enumeration(
  [1, '幼儿园', 'Kindergarten', 'warning'],
  [2, '小学', 'Primary', 'info'],
  [3, '初中', 'Junior high', 'success'],
  [4, '高中', 'Senior high', 'neutral'],
  [5, '大学', 'University', 'neutral'],
);

export type SchoolType = (typeof schoolTypes)[number]['value'];

function numberedGrades(count: number, name: (numeral: string) => string): Enumeration<number> {
  return Array.from({ length: count }, (_, index) => ({
    value: index + 1,
    label: [name('一二三四五六七'.charAt(index)), `Grade ${index + 1}`],
  }));
}

export const gradesBySchoolType: Readonly<Record<SchoolType, Enumeration<number>>> = {
  1: enumeration(
    [1, '小小班', 'Tiny'],
    [2, '小班', 'Small'],
    [3, '中班', 'Middle'],
    [4, '大班', 'Big'],
    [5, '大大班', 'Biggest'],
  ),
  2: numberedGrades(7, (numeral) => `${numeral}年级`),
  3: numberedGrades(4, (numeral) => `初${numeral}`),
  4: numberedGrades(4, (numeral) => `高${numeral}`),
  5: numberedGrades(5, (numeral) => `大${numeral}`),
};

export const appointmentStatuses = enumeration(
  [1, '已预约', 'Booked', 'info'],
  [2, '已取消', 'Cancelled', 'neutral'],
  [3, '已过期', 'Expired', 'warning'],
);

/** The one name of an examined child whose treatment is still due. */
export const PENDING_EXECUTION = ['待执行', 'Pending execution'] as const;

export const caseStatuses = enumeration(
  [1, '未生成', 'Not generated', 'neutral'],
  [2, ...PENDING_EXECUTION, 'warning'],
  [3, '已生成', 'Generated', 'success'],
);

export const verifyStatuses = enumeration(
  [0, '待审核', 'Pending review', 'warning'],
  [1, '审核通过', 'Approved', 'success'],
  [2, '审核驳回', 'Rejected', 'error'],
);

export const fluorideMethods = enumeration(
  [0, '氟化泡沫', 'Fluoride foam'],
  [1, '含氟涂料', 'Fluoride varnish'],
  [2, '其他', 'Other'],
);

/** A flag's two words: true is by appointment, false a school visit. */
export const appointmentModes: { readonly on: Label; readonly off: Label } = {
  on: ['预约', 'Appointment'],
  off: ['入校', 'School visit'],
};

export const programmes = enumeration([1, '窝沟封闭', 'Sealant'], [2, '涂氟', 'Fluoride']);

export const roundChoices = enumeration([1, '初诊', 'First visit'], [2, '复查', 'Revisit']);

export const followUps = enumeration([1, '有复查', 'Has revisit'], [2, '无复查', 'None']);

export const doctorLevels = enumeration(
  [0, '助理医师', 'Assistant'],
  [1, '执业医师', 'Licensed'],
  [2, '主治医师', 'Attending'],
  [3, '副主任医师', 'Associate chief'],
  [4, '主任医师', 'Chief'],
);

export const statisticsTypes = enumeration(
  [1, '按模型', 'By model'],
  [2, '按机构', 'By institution'],
  [3, '按医生', 'By doctor'],
);

export const bannerJumpPages = enumeration(
  ['doctor', '医生详情', 'Doctor detail'],
  ['activity', '活动详情', 'Activity detail'],
  ['service', '服务详情', 'Service detail'],
  ['coupon', '优惠券详情', 'Coupon detail'],
);

export const provinces = enumeration(
  ['zj', '浙江', 'Zhejiang'],
  ['hn', '海南', 'Hainan'],
  ['sx', '山西', 'Shanxi'],
  ['he', '河北', 'Hebei'],
  ['js', '江苏', 'Jiangsu'],
);
