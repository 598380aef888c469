import type { Label } from '@/config';

/** What is wrong with a set of values: a message for each field at fault. */
export type Problems = Record<string, Label>;

export const REQUIRED: Label = ['不能为空', 'Required'];
export const NOT_TEXT: Label = ['必须是文本', 'Must be text'];
export const NOT_A_LIST: Label = ['必须是列表', 'Must be a list'];
export const NOT_ROWS: Label = ['必须是由 JSON 对象组成的列表', 'Must be a list of JSON objects'];
export const NOT_AN_OBJECT: Label = ['必须是 JSON 对象', 'Must be a JSON object'];
export const NOT_A_NUMBER: Label = ['必须是数字', 'Must be a number'];
export const NOT_A_FLAG: Label = ['必须是 true 或 false', 'Must be true or false'];
export const NOT_AN_ID: Label = ['必须是有效的编号', 'Must be a valid id'];
export const NOT_A_CHOICE: Label = ['不是可选的值', 'Not one of the choices'];
export const NOT_A_DATE: Label = [
  '请输入正确的日期（yyyy-mm-dd）',
  'Enter a real date (yyyy-mm-dd)',
];
export const NOT_A_MOMENT: Label = [
  '请输入完整的日期和时间（如 2025-03-01T09:30+08:00）',
  'Enter a full date and time (such as 2025-03-01T09:30+08:00)',
];
export const NOT_A_REGION: Label = ['不是有效的行政区划代码', 'Not a valid region code'];
export const NOT_A_DISTRICT: Label = ['请选择到区县', 'Choose a district'];
export const BAD_CHARACTER: Label = [
  '不能包含控制字符或残缺字符',
  'Must not contain control or incomplete characters',
];
export const UNKNOWN_FIELD: Label = ['未知字段', 'Unknown field'];

export function tooShort(min: number): Label {
  return [`长度不能小于${min}`, `Must be at least ${min} characters`];
}

export function tooLong(max: number): Label {
  return [`长度不能大于${max}`, `Must be at most ${max} characters`];
}

export function tooFew(min: number): Label {
  return [`不能小于${min}个`, `Choose at least ${min}`];
}

export function tooMany(max: number): Label {
  return [`不能大于${max}个`, `Choose at most ${max}`];
}

export function tooFewRows(min: number): Label {
  return [`至少填写${min}行`, `Enter at least ${min} rows`];
}

export function tooManyRows(max: number): Label {
  return [`不能多于${max}行`, `Enter at most ${max} rows`];
}

export function tooSmall(min: number): Label {
  return [`不能小于${min}`, `Must be at least ${min}`];
}

export function tooLarge(max: number): Label {
  return [`不能大于${max}`, `Must be at most ${max}`];
}

export function tooPrecise(decimals: number): Label {
  return decimals === 0
    ? ['必须是整数', 'Must be a whole number']
    : [`最多${decimals}位小数`, `At most ${decimals} decimals`];
}
