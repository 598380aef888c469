import {
  areaAdmins,
  choice,
  defineResource,
  edition,
  enumeration,
  reference,
  region,
  text,
} from '../manifest';

const statuses = enumeration(
  ['live', '有效', 'Live', 'success'],
  ['revoked', '已作废', 'Revoked', 'neutral'],
);

const inner = { computed: true, hidden: true, required: true } as const;

/** Opens the wall with no login. It shows no more than its maker may see, and ends with their account. */
export const wallLink = defineResource({
  name: 'wallLink',
  label: ['大屏链接', 'Wall link'],
  route: '/statistics/wall',
  pages: 'dialog',
  api: '/api/fad/wall-link',
  menu: { icon: 'banner', label: ['大屏链接', 'Wall links'] },
  access: {
    read: areaAdmins,
    create: areaAdmins,
    scope: { region: 'regionCode', editions: 'edition' },
  },
  fields: {
    name: text(['屏幕位置', 'Where the screen is'], { required: true, max: 50, search: true }),
    regionCode: region(['显示地区', 'Region shown'], {
      anyLevel: true,
      help: ['留空为您管理的全部地区', 'If empty, all that you manage'],
    }),
    status: choice(['状态', 'Status'], statuses, {
      required: true,
      computed: true,
      default: 'live',
    }),
    makerId: reference(['创建人', 'Made by'], 'admin', { ...inner, owned: true, nameless: true }),
    deployment: text(['站点', 'Site'], inner),
    keyHash: text(['密钥摘要', 'Hash of the key'], { ...inner, required: false, unlogged: true }),
    edition,
  },
  workflow: {
    field: 'status',
    moves: {
      revoke: {
        label: ['作废', 'Revoke'],
        allow: areaAdmins,
        from: ['live'],
        to: 'revoked',
        optional: true,
        confirm: [
          '使用该链接的屏幕将在一分钟内停止显示，不能恢复。',
          'Screens with this link go blank within a minute. It cannot be undone.',
        ],
      },
    },
  },
  list: {
    columns: ['name', 'regionCode', 'status', 'createdBy', 'createdAt'],
    filters: ['status'],
  },
});
