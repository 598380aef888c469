import { anyAdmin, defineResource, everyone, reference } from '../manifest';
import { childFields, derivedFields, examFields } from './caseFields';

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
    others: { review: anyAdmin, erase: anyAdmin },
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
  unique: [['modelTypeId', 'year', 'yearType', 'edition', 'idCard'], ['firstCaseId']],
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
      'schoolId',
      'grade',
      'className',
      'modelTypeId',
      'year',
      'yearType',
      'status',
      'verify',
      'followUp',
    ],
  },
});
