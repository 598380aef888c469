import {
  choice,
  defineResource,
  enumeration,
  longText,
  region,
  superAdmins,
  text,
} from '../manifest';

export const RegionStatus = { inUse: 1, retired: 2, merged: 3 } as const;

const statuses = enumeration(
  [1, '使用中', 'In use', 'success'],
  [2, '已停用', 'Retired', 'neutral'],
  [3, '已合并', 'Merged', 'info'],
);

const computed = { computed: true, anyLevel: true } as const;

export const regionResource = defineResource({
  name: 'region',
  label: ['地区', 'Region'],
  route: '/type/region',
  pages: 'dialog',
  api: '/api/sys/region',
  menu: { icon: 'campus', label: ['行政区划', 'Regions'] },
  access: {
    read: superAdmins,
    create: superAdmins,
    update: superAdmins,
    when: { update: { status: [1, 2] } },
    scope: { region: 'parentCode' },
  },
  fields: {
    name: text(['地区名称', 'Region name'], { required: true, max: 30, search: true }),
    code: text(['区划代码', 'Code'], {
      required: true,
      fixed: true,
      search: true,
      help: ['六位，不设区的市的镇街为九位；上级地区由代码决定', 'Six digits, or nine for a town'],
    }),
    parentCode: region(['上级地区', 'Lies in'], computed),
    status: choice(['状态', 'Status'], statuses, { required: true, computed: true, default: 1 }),
    mergedInto: region(['并入', 'Merged into'], computed),
    otherNames: longText(['曾用名', 'Other names'], { computed: true }),
  },
  unique: [['code']],
  actions: {
    retire: {
      label: ['停用', 'Retire'],
      allow: superAdmins,
      when: { status: [1] },
      confirm: [
        '表单不再提供该地区及其下级，已有记录不变。',
        'Forms will no longer offer it or its parts. Its records stay as they are.',
      ],
      set: { status: 2 },
    },
    reinstate: {
      label: ['恢复', 'Reinstate'],
      allow: superAdmins,
      when: { status: [2] },
      set: { status: 1 },
    },
    merge: {
      label: ['合并', 'Merge'],
      allow: superAdmins,
      when: { status: [1, 2] },
      fields: {
        into: region(['并入', 'Merge into'], { required: true, anyLevel: true }),
        agreed: text(['确认', 'Agreed'], { hidden: true }),
      },
    },
  },
  list: {
    columns: ['name', 'code', 'parentCode', 'status', 'mergedInto', 'otherNames'],
    filters: ['parentCode', 'status'],
    order: '+code',
  },
});
