import { contraindications, relations } from '../dental/case';
import {
  anyAdmin,
  choice,
  choices,
  date,
  defineResource,
  enumeration,
  everyone,
  flag,
  longText,
  moment,
  number,
  reference,
  text,
} from '../manifest';
import { childFields, derivedFields } from './case';

export const decisions = enumeration(
  ['given', '同意', 'Agrees', 'success'],
  ['refused', '不同意', 'Refuses', 'error'],
);

export const sources = enumeration(
  ['phone', '家长手机', "Guardian's phone"],
  ['paper', '纸质回执', 'Paper slip'],
  ['staff', '医院登记', 'Entered by staff'],
);

const statuses = enumeration(
  ['counted', '有效', 'Counts', 'success'],
  ['unmatched', '待关联', 'To link', 'warning'],
  ['disputed', '意见不一致', 'Disputed', 'error'],
  ['replaced', '已更改', 'Replaced', 'neutral'],
  ['overruled', '未采纳', 'Overruled', 'neutral'],
  ['dismissed', '已忽略', 'Dismissed', 'neutral'],
);

const mismatches = enumeration(
  ['name', '班里没有这个姓名', 'No such name in the class'],
  ['proof', '电话或出生日期不符', 'Wrong phone or birth date'],
  ['namesakes', '同名儿童无法区分', 'Fits two children'],
  ['guessing', '此前多次填错', 'After many wrong tries'],
  ['caseGone', '个案已删除或换人', 'Case deleted, or now another child'],
);

/** Erasure deletes the row, so the log keeps none of these. */
const ofFamily = { unlogged: true } as const;

const caseId = reference(['关联儿童', 'Child'], 'diagnose', { weak: true, ...ofFamily });
const note = longText(['核实情况', 'How it was settled'], { max: 200, ...ofFamily });

/** What one guardian said of one child in one model. Only the server writes it. */
export const consentResponse = defineResource({
  name: 'consentResponse',
  label: ['家长回执', 'Consent response'],
  route: '/diagnose/consent',
  pages: 'dialog',
  api: '/api/fad/consent',
  menu: { icon: 'document', label: ['家长回执', 'Consent responses'] },
  access: {
    read: everyone,
    // For a child who is on no roster, whom no erasure can find.
    delete: anyAdmin,
    when: { delete: { caseId: 'empty' } },
    scope: { through: 'modelId' },
  },
  fields: {
    name: { ...childFields.name, label: ['孩子姓名', "Child's name"], ...ofFamily },
    modelId: reference(['模型', 'Model'], 'model', { required: true, owned: true }),
    grade: { ...childFields.grade, ...ofFamily },
    className: { ...childFields.className, ...ofFamily },
    caseId,
    status: choice(['状态', 'Status'], statuses, { required: true }),
    mismatch: choice(['未关联原因', 'Why not linked'], mismatches),
    source: choice(['来源', 'Source'], sources, { required: true }),
    guardianName: text(['家长姓名', "Guardian's name"], { max: 50, ...ofFamily }),
    relation: choice(['与孩子的关系', 'Relation'], relations),
    phoneDigits: text(['所填电话后四位', 'Last digits given'], { max: 4, ...ofFamily }),
    birthDate: date(['所填出生日期', 'Birth date given'], ofFamily),
    treatment: choice(['是否同意操作', 'Treatment'], decisions, { required: true }),
    keepData: choice(['是否同意保存信息', 'Keeping the data'], decisions),
    contraindications: choices(['禁忌证', 'Contraindications'], contraindications, ofFamily),
    withdrawnAt: moment(['撤回时间', 'Withdrawn at']),
    erasureAsked: flag(['要求删除信息', 'Asks for erasure']),
    letterVersion: text(['告家长书版本', "Letter's version"], { exact: true }),
    note,
    schoolType: derivedFields.schoolType,
    // The case that it was of, so that an erasure or an undone merge still finds it.
    formerCaseId: number(['原个案', 'Former case'], { hidden: true, decimals: 0 }),
  },
  actions: {
    link: {
      label: ['关联儿童', 'Link to a child'],
      allow: everyone,
      when: { status: ['unmatched', 'dismissed'], source: ['phone'] },
      confirm: [
        '请先核实这是该儿童的家长。关联后，回执即刻生效。',
        "First check that this is the child's guardian. Once linked, the response counts.",
      ],
      fields: {
        caseId: { ...caseId, weak: false, required: true, within: { modelId: 'modelId' } },
      },
    },
    unlink: {
      label: ['取消关联', 'Unlink'],
      allow: anyAdmin,
      when: { caseId: 'filled', source: ['phone'] },
      confirm: [
        '用于关联错了的回执。它将回到待关联，不再计入，也不再能查看结果。',
        'For a response that was linked to the wrong child. It stops counting and opening the result, and waits to be linked.',
      ],
    },
    dismiss: {
      label: ['忽略', 'Dismiss'],
      allow: everyone,
      when: { status: ['unmatched'] },
      set: { status: 'dismissed' },
      bulk: true,
    },
    settle: {
      label: ['核实并确定', 'Settle'],
      allow: everyone,
      when: { status: ['counted', 'disputed'] },
      confirm: [
        '请先与各位家长核实。与结论不同的回执将不再计入。',
        'First speak to each guardian. Responses that say otherwise stop counting.',
      ],
      fields: {
        decision: choice(['结论', 'Outcome'], decisions, { required: true }),
        note: { ...note, required: true },
      },
    },
  },
  list: {
    columns: [
      'name',
      'modelId',
      'grade',
      'className',
      'guardianName',
      'source',
      'treatment',
      'withdrawnAt',
      'status',
      'createdAt',
    ],
    filters: ['status', 'modelId', 'grade', 'className', 'caseId', 'treatment', 'erasureAsked'],
  },
});
