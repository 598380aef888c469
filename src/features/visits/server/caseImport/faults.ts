// What can be wrong with a row of cases, each with the way to put it right.
import type { Label } from '../../../../config/label';
import { quoted } from '../../../../engine/server/import/faults';

export const NAMES_NO_MODEL: Label = [
  '请填写模型名称，或者同时填写学校、模型类型、年度和轮次',
  'Name the model, or give all of school, model type, year and round',
];

export function noSuchModel(described: string): Label {
  return [
    `您可见的模型中没有${quoted(described)}。请核对，或先创建该模型；复查模型在导入初诊后从初诊模型创建`,
    `None of your models is ${quoted(described)}. Check it, or create the model first; a revisit is made from its first visit once that is imported`,
  ];
}

export const CONTRADICTS_MODEL: Label = [
  '与本行的模型不符，请核对，或只保留其一',
  "It contradicts the row's model. Check both, or leave one out",
];

export const SEVERAL_CHILDREN: Label = [
  '名单中有多名同名儿童，请填写身份证号，或出生日期和班级',
  'Several children on the roster have this name. Give the ID number, or the birth date and class',
];

export const IS_ERASED: Label = [
  '该儿童的身份信息已删除，其个案不能再导入，请删去这一行',
  "This child's identity has been erased, so the case cannot be imported. Remove the row",
];

export const ON_ANOTHER_ROSTER: Label = [
  '该儿童本轮已在另一个模型的名单中。如已转学，请先通过“导入名单”把其转入本模型',
  "The child is on another model's roster in this round. After a transfer, first import a roster to move them here",
];

export const NOT_SEALED: Label = [
  '窝沟封闭复查只包含初诊时封闭过且未被驳回的儿童。请核对姓名和身份证号，或先导入初诊记录',
  'A sealant revisit takes only children with a sealed first visit that is not rejected. Check the name and ID number, or import the first visit first',
];

export const REVISITED_ELSEWHERE: Label = [
  '该儿童已在另一个复查模型中',
  'The child is in another revisit model already',
];

export const CONSENT_ENDED: Label = [
  '家长此后已拒绝或撤回同意，不能用更早的同意书覆盖',
  'Consent has since been refused or withdrawn, and an earlier form cannot restore it',
];

export function unknownClass(text: string): Label {
  return [
    `${quoted(text)}不是该学校的年级或班级，请按“二年级”“大班”“3班”的格式填写`,
    `${quoted(text)} is no grade or class of this school. Write it like 二年级, 大班 or 3班`,
  ];
}

export const CONTRADICTS_GRADE: Label = [
  '与年级不符，请核对',
  'It contradicts the grade. Check both',
];

export function notAsked(text: string): Label {
  return [
    `该模型的问卷中没有${quoted(text)}。每行写一题，格式为“题目：回答”`,
    `This model does not ask ${quoted(text)}. Write each on a line of its own, as “question: answer”`,
  ];
}

export const NOT_ASKED: Label = [
  '该模型的问卷中没有这道题，请留空',
  'This model does not ask this question. Leave it empty',
];
