import {
  caseStatuses,
  fluorideMethods,
  followUps,
  genders,
  schoolTypes,
  verifyStatuses,
} from '../config/enumerations';
import type { Answers } from '../dental/answers';
import {
  absences,
  consents,
  contraindications,
  doubts,
  FollowUp,
  Status,
  Verify,
} from '../dental/case';
import { documentTypes } from '../dental/child';
import type { EarlierReviews } from '../dental/credit';
import type { ExamForm } from '../dental/form';
import { declineReasons, type Teeth } from '../dental/teeth';
import type { ValuesOf } from '../engine/core/resource';
import {
  anyAdmin,
  choice,
  choices,
  data,
  date,
  defineResource,
  edition,
  everyone,
  files,
  flag,
  longText,
  moment,
  number,
  reference,
  references,
  text,
} from '../manifest';
import { childId } from './child';
import { year, yearType } from './model';
import { modelTypeId } from './modelType';

const untilErased = { required: true, when: { erasedAt: 'empty' } } as const;

/** The child, as the roster gave them at the time. */
export const childFields = {
  name: text(['姓名', 'Name'], { required: true, max: 50, search: true }),
  gender: choice(['性别', 'Gender'], genders, untilErased),
  birthDate: date(['出生日期', 'Birth date'], untilErased),
  idCard: text(['身份证号', 'ID number'], { format: 'idCard', personal: true }),
  documentType: choice(['其他证件类型', 'Other document'], documentTypes),
  documentNumber: text(['其他证件号码', 'Document number'], {
    format: 'document',
    max: 30,
    personal: true,
  }),
  guardianPhone: text(['家长电话', "Guardian's phone"], { format: 'telephone', personal: true }),
  grade: number(['年级', 'Grade'], { decimals: 0, min: 1, max: 7 }),
  className: text(['班级', 'Class'], { max: 30, exact: true }),
};

/** What the doctor records. */
export const examFields = {
  consent: choice(['知情同意', 'Consent'], consents, { required: true, default: 'unknown' }),
  consentDate: date(['同意书日期', 'Consent date']),
  absence: choice(['缺检原因', 'Why not examined'], absences),
  examinerId: reference(['检查医生', 'Examiner'], 'doctor'),
  examDate: date(['检查日期', 'Exam date']),
  operatorId: reference(['操作医生', 'Operator'], 'doctor'),
  treatmentDate: date(['操作日期', 'Treatment date']),
  material: text(['材料', 'Material'], { max: 50 }),
  batch: text(['批号', 'Batch'], { max: 50, exact: true }),
  teeth: data<Teeth>(['牙位记录', 'Teeth']),
  contraindications: choices(['涂氟禁忌证', 'Contraindications'], contraindications),
  fluorideApplied: flag(['已涂氟', 'Fluoride applied']),
  fluorideMethod: choice(['涂氟方式', 'Fluoride method'], fluorideMethods),
  fluorideReason: choice(['未涂氟原因', 'Why not applied'], declineReasons),
  answers: data<Answers>(['问卷', 'Answers']),
  pathogenIds: references(['病因', 'Pathogens'], 'pathogen'),
  photos: files(['照片', 'Photos'], { accept: ['jpeg', 'png'] }),
  note: longText(['备注', 'Note'], { max: 500 }),
  confirmed: choices(['已核实', 'Confirmed'], doubts),
};

const derived = { computed: true, required: true } as const;

/** What the server works out. */
export const derivedFields = {
  childId,
  status: choice(['状态', 'Status'], caseStatuses, { ...derived, default: Status.notExamined }),
  verify: choice(['审核', 'Review'], verifyStatuses, { ...derived, default: Verify.pending }),
  rejectReason: text(['驳回原因', 'Why rejected'], { computed: true, max: 200 }),
  followUp: choice(['复查情况', 'Follow-up'], followUps, { ...derived, default: FollowUp.none }),
  sealedTeeth: number(['封闭牙数', 'Teeth sealed'], { ...derived, decimals: 0, default: 0 }),
  // Filled in only for several sittings. It names their dentists, and keeps them from being deleted.
  sittingOperatorIds: references(['各次操作医生', 'Operators'], 'doctor', {
    computed: true,
    hidden: true,
  }),
  // By tooth: when an earlier case of the child sealed it. Sealing it here counts as resealing.
  sealedBefore: data<Partial<Record<number, string>>>(['曾封闭的牙', 'Sealed before'], {
    computed: true,
  }),
  // After a transfer: the model that first treated the child, where they go on counting.
  countedInId: reference(['计入模型', 'Counted in'], 'model', { computed: true, hidden: true }),
  earlierReviews: data<EarlierReviews>(['转入前的审核', 'Reviews before the transfer'], {
    computed: true,
    hidden: true,
  }),
  form: data<ExamForm>(['检查表', 'Form'], { computed: true }),
  firstCaseId: reference(['初诊个案', 'First visit'], 'diagnose', {
    computed: true,
    hidden: true,
    nameless: true,
  }),
  importId: number(['导入批次', 'Import'], { computed: true, hidden: true, decimals: 0 }),
  erasedAt: moment(['删除身份信息时间', 'Identity erased at'], { computed: true }),
  erasureRequest: text(['删除申请编号', 'Erasure request'], { computed: true, max: 50 }),
  // The model's, repeated here for the unique key and the filters. A model never changes them.
  schoolType: choice(['学校类型', 'School type'], schoolTypes, { computed: true, hidden: true }),
  schoolId: reference(['学校', 'School'], 'school', { computed: true, copied: true }),
  hospitalId: reference(['执行医院', 'Hospital'], 'hospital', { ...derived, copied: true }),
  modelTypeId: { ...modelTypeId, computed: true, copied: true },
  year: { ...year, computed: true },
  yearType,
  edition,
};

/** For a reference to a model of the row's own type, year and round. */
export const inSameRound = { modelTypeId: 'modelTypeId', year: 'year', yearType: 'yearType' };

const toOwnModel = { when: { toModelId: 'filled' }, unlogged: true } as const;

export const transferFields = {
  toModelId: reference(['接收模型', 'Receiving model'], 'model', {
    within: inSameRound,
    help: ['您管理的模型，立即转入', 'One that you manage. The case moves at once'],
  }),
  toGrade: { ...childFields.grade, ...toOwnModel },
  toClassName: { ...childFields.className, ...toOwnModel },
  toHospitalId: reference(['或其他医院', 'Or another hospital'], 'hospital', {
    required: true,
    requiredMessage: ['请选择接收模型或医院', 'Choose a model or a hospital'],
    wide: true,
    when: { toModelId: 'empty' },
    help: ['对方同意并选定模型后转入', 'The case moves once they agree and pick the model'],
  }),
};

const verdicts = verifyStatuses.filter(({ value }) => value !== Verify.pending);

export const verdictFields = {
  verify: choice(['审核结果', 'Result'], verdicts, { required: true, default: Verify.approved }),
  rejectReason: text(['驳回原因', 'Reason'], {
    required: true,
    max: 200,
    when: { verify: [Verify.rejected] },
    help: [
      '驳回的个案不计入统计，家长也看不到',
      'A rejected case is left out of the statistics and hidden from parents',
    ],
  }),
};

const EXAMINED = [Status.awaitingTreatment, Status.finished];

/** For an exam that was saved on the wrong child. */
const takingBack = {
  allow: everyone,
  when: { status: EXAMINED, erasedAt: 'empty' },
} as const;

/** A case: one child in one model. The wire calls it `diagnose`. Its rules are in `src/dental`. */
export const caseResource = defineResource({
  name: 'diagnose',
  label: ['个案', 'Case'],
  route: '/diagnose',
  pages: { create: 'model/add/:modelId', edit: 'edit/:modelId/:id' },
  titles: {
    create: ['新增体检', 'Exam sheet'],
    edit: ['编辑体检', 'Edit exam'],
    show: ['报告详情', 'Report'],
  },
  api: '/api/fad/diagnose',
  menu: { icon: 'tooth', label: ['个案', 'Cases'] },
  access: {
    read: everyone,
    write: everyone,
    // An absent child gets a reason, and stays on the roster.
    delete: anyAdmin,
    others: { erase: anyAdmin },
    when: { update: { erasedAt: 'empty' } },
    scope: { through: 'modelId' },
  },
  fields: {
    modelId: reference(['模型', 'Model'], 'model', { required: true, fixed: true }),
    ...childFields,
    ...examFields,
    ...derivedFields,
  },
  // Nobody is counted or paid for twice.
  unique: [
    ['modelTypeId', 'year', 'yearType', 'edition', 'idCard'],
    ['childId', 'year', 'yearType', 'modelTypeId'],
    ['firstCaseId'],
  ],
  actions: {
    review: {
      label: ['审核', 'Review'],
      allow: anyAdmin,
      when: { status: EXAMINED },
      fields: verdictFields,
      set: { rejectReason: null },
      // Approving a whole school must not overturn a rejection that the reviewer never saw.
      bulk: { verify: [Verify.pending] },
      keepsVersion: true,
    },
    transfer: {
      label: ['转学', 'Transfer'],
      allow: anyAdmin,
      when: { erasedAt: 'empty' },
      fields: transferFields,
    },

    moveExam: {
      ...takingBack,
      label: ['转给其他儿童', 'Move to another child'],
      fields: {
        targetId: reference(['转给', 'Move to'], 'diagnose', { required: true }),
        confirming: examFields.confirmed,
      },
    },
    clearExam: { ...takingBack, label: ['清除本次检查', 'Clear this exam'] },
  },
  import: { maxRows: 5000 },
  list: {
    large: true,
    columns: [
      'name',
      'gender',
      'idCard',
      'guardianPhone',
      'schoolId',
      'grade',
      'className',
      'modelTypeId',
      'yearType',
      'examDate',
      'status',
      'verify',
      'followUp',
    ],
    filters: [
      'idCard',
      'documentNumber',
      'guardianPhone',
      'schoolId',
      'grade',
      'className',
      'modelTypeId',
      'year',
      'yearType',
      'consent',
      'status',
      'verify',
      'followUp',
    ],
  },
});

export type CaseValues = ValuesOf<typeof caseResource>;
