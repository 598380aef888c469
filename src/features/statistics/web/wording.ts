import { labelOf, schoolYearLabel, statisticsTypes, type Label } from '@/config';
import { ALL_YEARS } from './address';
import type { RowKind } from './views';

export const GROUPING_LABELS: Readonly<Record<RowKind, Label>> = {
  model: labelOf(statisticsTypes, 1),
  hospital: labelOf(statisticsTypes, 2),
  doctor: labelOf(statisticsTypes, 3),
  region: ['按地区', 'By region'],
  school: ['按学校', 'By school'],
};

export const WHOLE_COUNTRY: Label = ['全国', 'Whole country'];
export const TOTAL: Label = ['合计', 'Total'];
export const BELOW_TARGET: Label = ['未达标', 'Below target'];

export const REVIEW_NOTES = {
  all: [
    '含待审核个案；被驳回的只计入应检。',
    'Includes cases that await review; rejected ones are only enrolled.',
  ],
  approved: [
    '仅审核通过的个案；其余只计入应检。',
    'Approved cases only; the others are only enrolled.',
  ],
} as const satisfies Record<string, Label>;

export const DATES_NOTE: Label = [
  '检查按检查日期计，封闭和涂氟按操作日期计。封闭率和涂氟率看的是这段日期内检查的儿童，不论其何时操作。',
  'Exams count on their day and treatments on theirs. The sealing and fluoride rates are of the children examined in these dates, whenever they were treated.',
];

export function yearLabel(year: number | typeof ALL_YEARS): Label {
  return year === ALL_YEARS ? ['全部年度', 'All years'] : schoolYearLabel(year);
}

export const NO_MODEL_TYPE = {
  title: ['没有可查看的模型类型', 'No model type to show'],
  detail: [
    '统计按模型类型进行。请超级管理员在“配置模型类型”中添加，或开放查看权限。',
    'Statistics are kept by model type. Ask a super admin to add one, or to let you view one.',
  ],
} as const satisfies Record<string, Label>;
