import {
  address,
  anyAdmin,
  defineResource,
  everyone,
  number,
  reference,
  region,
  telephone,
  text,
} from '../manifest';
import { hospitalId } from './hospital';

export const campus = defineResource({
  name: 'campus',
  label: ['院区', 'Campus'],
  route: '/org/campus',
  api: '/api/sys/hospital/campus',
  menu: { icon: 'campus', label: ['院区管理', 'Campuses'] },
  access: { read: everyone, write: anyAdmin, scope: { hospital: 'hospitalId' } },
  fields: {
    hospitalId: { ...hospitalId, owned: true },
    name: text(['院区名称', 'Campus name'], { required: true, max: 50, search: true }),
    regionCode: region(['所在地区', 'Region'], { required: true }),
    address,
    telephone,
    defaultDepartmentId: reference(['默认科室', 'Default department'], 'department', {
      within: { campusId: 'id' },
    }),
    halfDayCapacity: number(['每半天可预约数', 'Appointments per half-day'], {
      decimals: 0,
      min: 0,
      max: 9999,
      help: ['留空表示不限', 'Leave empty for no limit'],
    }),
  },
  unique: [['hospitalId', 'name']],
  list: {
    columns: ['name', 'hospitalId', 'regionCode', 'telephone', 'halfDayCapacity'],
    filters: ['hospitalId', 'regionCode'],
  },
});
