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

/** A guardian's phone fills no half-day past this, at a campus that has named no capacity. */
export const UNSTATED_CAPACITY = 10;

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
      help: [
        `留空则前台不限，家长约到${UNSTATED_CAPACITY}个为止`,
        `If empty, staff have no limit, and guardians book up to ${UNSTATED_CAPACITY}`,
      ],
    }),
  },
  unique: [['hospitalId', 'name']],
  list: {
    columns: ['name', 'hospitalId', 'regionCode', 'telephone', 'halfDayCapacity'],
    filters: ['hospitalId', 'regionCode'],
  },
});
