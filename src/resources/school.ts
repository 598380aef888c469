import { schoolTypes } from '../config/enumerations';
import {
  address,
  areaAdmins,
  choice,
  contact,
  defineResource,
  reference,
  region,
  telephone,
  text,
} from '../manifest';

export const school = defineResource({
  name: 'school',
  label: ['学校', 'School'],
  route: '/org/school',
  pages: 'dialog',
  api: '/api/sys/school',
  menu: { icon: 'school', tag: 'doctor' },
  access: {
    read: ['doctor'],
    write: ['doctor'],
    scope: { hospital: 'hospitalId', region: 'regionCode' },
    // A hospital sees the schools it visits.
    alsoReadThrough: { resource: 'model', field: 'schoolId' },
  },
  fields: {
    name: text(['学校名称', 'School name'], { required: true, search: true }),
    type: choice(['学校类型', 'School type'], schoolTypes, { required: true }),
    regionCode: region(['所在地区', 'Region'], { required: true }),
    hospitalId: reference(['负责医院', 'Responsible hospital'], 'hospital', {
      wide: true,
      write: areaAdmins,
    }),
    address,
    contact,
    phone: telephone,
  },
  // Per hospital, so that a clash never tells one hospital of another's schools.
  unique: [['hospitalId', 'regionCode', 'name']],
  import: { maxRows: 5000 },
  bulkDelete: true,
  list: {
    columns: ['name', 'type', 'regionCode', 'hospitalId', 'contact', 'phone'],
    filters: ['type', 'regionCode', 'hospitalId'],
  },
});
