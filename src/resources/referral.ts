import { referralStatuses } from '../dental/referral';
import {
  choice,
  date,
  defineResource,
  enumeration,
  everyone,
  longText,
  moment,
  reference,
} from '../manifest';
import { childFields, derivedFields, examFields } from './case';

const sources = enumeration(
  ['guardian', '家长告知', 'The guardian'],
  ['staff', '医护登记', 'Staff'],
  ['exam', '此后的检查', 'A later exam'],
);

/** Copies of the case's, which erasure blanks, so the log keeps none of them. */
const ofChild = { unlogged: true } as const;
const { schoolType, schoolId, hospitalId, modelTypeId, year, yearType, erasedAt } = derivedFields;
const recording = { allow: everyone, bulk: true } as const;
const open = ['notified', 'booked', 'renewed'];

/** An exam that found decay, and what came of it. The server opens it and works out its status. */
export const referral = defineResource({
  name: 'referral',
  label: ['转诊', 'Referral'],
  route: '/diagnose/referral',
  pages: 'dialog',
  api: '/api/fad/referral',
  menu: { icon: 'hospital', label: ['转诊', 'Referrals'] },
  access: { read: everyone, scope: { through: 'modelId' } },
  fields: {
    name: { ...childFields.name, ...ofChild },
    guardianPhone: childFields.guardianPhone,
    schoolId,
    grade: { ...childFields.grade, ...ofChild },
    className: { ...childFields.className, ...ofChild },
    examDate: examFields.examDate,
    teeth: longText(['龋齿牙位', 'Decayed teeth'], { required: true }),
    status: choice(['状态', 'Status'], referralStatuses, { required: true }),
    bookedFor: date(['预约日期', 'Booked for']),
    source: choice(['结果来源', 'Known from'], sources),
    // The last word of the guardian or the staff. The status weighs it against exams and bookings.
    answer: choice(['登记的结果', 'Outcome given'], referralStatuses, { hidden: true }),
    answeredBy: choice(['登记人', 'Given by'], sources, { hidden: true }),
    answeredAt: moment(['登记时间', 'Outcome given at']),
    modelId: reference(['模型', 'Model'], 'model', { required: true, fixed: true, copied: true }),
    hospitalId,
    modelTypeId,
    year,
    yearType,
    schoolType,
    erasedAt: { ...erasedAt, hidden: true },
    caseId: reference(['个案', 'Case'], 'diagnose', {
      required: true,
      hidden: true,
      owned: true,
      nameless: true,
    }),
  },
  unique: [['caseId']],
  actions: {
    treated: {
      ...recording,
      label: ['已治疗', 'Treated'],
      when: { status: [...open, 'declined'], erasedAt: 'empty' },
      confirm: ['确认这些蛀牙已经治疗。', 'Confirm that these teeth have been treated.'],
      set: { answer: 'treated' },
    },
    decline: {
      ...recording,
      label: ['不治疗', 'Declined'],
      when: { status: open },
      confirm: ['确认家长不打算治疗。', 'Confirm that the guardian declines treatment.'],
      set: { answer: 'declined' },
    },
    reopen: {
      allow: everyone,
      label: ['重新打开', 'Reopen'],
      when: { source: ['guardian', 'staff'], erasedAt: 'empty' },
      set: { answer: 'notified' },
    },
  },
  links: [{ label: ['报告', 'Report'], to: '/diagnose/detail/:caseId' }],
  list: {
    large: true,
    columns: [
      'name',
      'guardianPhone',
      'schoolId',
      'grade',
      'className',
      'examDate',
      'teeth',
      'status',
      'bookedFor',
    ],
    filters: ['status', 'schoolId', 'grade', 'className', 'modelTypeId', 'year', 'yearType'],
  },
});
