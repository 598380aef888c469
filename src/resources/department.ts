import {
  anyAdmin,
  defineResource,
  everyone,
  introduction,
  order,
  reference,
  text,
} from '../manifest';
import { hospitalId } from './hospital';

export const department = defineResource({
  name: 'department',
  label: ['科室', 'Department'],
  route: '/org/department',
  api: '/api/sys/hospital/campus/department',
  menu: { icon: 'department', tag: 'business' },
  access: { read: everyone, write: anyAdmin, scope: { hospital: 'hospitalId' } },
  fields: {
    hospitalId: { ...hospitalId, owned: true },
    campusId: reference(['所属院区', 'Campus'], 'campus', {
      required: true,
      fixed: true,
      owned: true,
      within: { hospitalId: 'hospitalId' },
    }),
    name: text(['科室名称', 'Department name'], { required: true, max: 50, search: true }),
    parentId: reference(['上级科室', 'Parent department'], 'department', {
      within: { campusId: 'campusId' },
    }),
    order,
    introduction,
  },
  unique: [['campusId', 'name']],
  list: {
    columns: ['name', 'hospitalId', 'campusId', 'parentId', 'order'],
    filters: ['hospitalId', 'campusId'],
    order: '+order',
    tree: 'parentId',
  },
});
