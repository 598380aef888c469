import {
  anyAdmin,
  choice,
  defineResource,
  edition,
  enumeration,
  number,
  reference,
  region,
  text,
} from '../manifest';

const statuses = enumeration(
  ['merged', '已合并', 'Merged', 'success'],
  ['undone', '已撤销', 'Undone', 'neutral'],
);

const hidden = { computed: true, hidden: true } as const;

/** Two children whom an admin made one. It belongs to their hospital, or to the admin's region. */
export const merge = defineResource({
  name: 'merge',
  label: ['合并记录', 'Merge'],
  route: '/diagnose/child/merge',
  pages: 'dialog',
  api: '/api/fad/merge',
  menu: { icon: 'list', label: ['合并记录', 'Merges'], hidden: true },
  access: {
    read: anyAdmin,
    scope: { hospital: 'hospitalId', region: 'regionCode', editions: 'edition' },
  },
  fields: {
    name: text(['保留的档案', 'Child who stayed'], {
      required: true,
      search: true,
      unlogged: true,
    }),
    mergedName: text(['并入的档案', 'Child who was merged'], {
      required: true,
      search: true,
      unlogged: true,
    }),
    dropped: number(['未保留的个案数', 'Cases set aside'], { required: true, decimals: 0 }),
    status: choice(['状态', 'Status'], statuses, { required: true, default: 'merged' }),
    childId: number(['保留的儿童', 'Staying child'], { ...hidden, required: true, decimals: 0 }),
    mergedId: number(['并入的儿童', 'Merged child'], { ...hidden, required: true, decimals: 0 }),
    hospitalId: reference(['医院', 'Hospital'], 'hospital', { computed: true, weak: true }),
    regionCode: region(['地区', 'Region'], hidden),
    edition,
  },
  actions: {
    undo: {
      label: ['撤销合并', 'Un-merge'],
      allow: anyAdmin,
      when: { status: ['merged'] },
      confirm: [
        '两名儿童各自取回自己的个案和预约，未保留的个案原样恢复并重新计入统计。',
        'Each child gets their own cases and bookings again. Cases that were set aside come back, and count.',
      ],
      set: { status: 'undone' },
    },
  },
  list: {
    columns: ['name', 'mergedName', 'dropped', 'status', 'hospitalId', 'createdBy', 'createdAt'],
    filters: ['status'],
  },
});
