import {
  choice,
  contact,
  defineResource,
  enumeration,
  reference,
  region,
  telephone,
  text,
} from '../manifest';

const kinds = enumeration(
  [1, '卫生健康委', 'Health commission', 'info'],
  [2, '疾控中心', 'CDC', 'success'],
  [3, '项目办公室', 'Programme office', 'warning'],
);

export const institution = defineResource({
  name: 'institution',
  label: ['机构', 'Institution'],
  route: '/org/institution',
  pages: 'dialog',
  api: '/api/sys/institution',
  menu: { icon: 'institution', tag: 'area_admin' },
  access: {
    read: ['area_admin'],
    write: ['area_admin'],
    // A hospital admin names the body that oversees the hospital; a city's body names its parent.
    lookup: ['admin'],
    lookupAlso: 'above',
    scope: { region: 'regionCode' },
  },
  fields: {
    name: text(['机构名称', 'Institution name'], { required: true, search: true }),
    kind: choice(['机构类型', 'Kind'], kinds, { required: true }),
    regionCode: region(['管辖区域', 'Territory'], { required: true, anyLevel: true }),
    parentId: reference(['上级机构', 'Parent institution'], 'institution', { wide: true }),
    contact,
    phone: telephone,
  },
  unique: [['regionCode', 'name']],
  list: {
    columns: ['name', 'kind', 'regionCode', 'parentId', 'contact', 'phone'],
    filters: ['kind', 'regionCode'],
    order: '+regionCode',
    tree: 'parentId',
  },
});
