import { defineResource, edition, enabled, image, reference, secret, text } from '../manifest';

export const miniProgram = defineResource({
  name: 'miniProgram',
  label: ['小程序', 'Mini-program'],
  route: '/mini-program',
  api: '/api/biz/mini-program',
  menu: { icon: 'miniProgram', tag: 'super_admin' },
  access: {
    read: ['super_admin'],
    write: ['super_admin'],
    scope: { hospital: 'hospitalId', editions: 'edition' },
  },
  fields: {
    name: text(['名称', 'Name'], { required: true, max: 50, search: true }),
    hospitalId: reference(['所属医院', 'Hospital'], 'hospital', {
      help: ['留空表示属于整个平台', "Leave empty for the platform's own"],
    }),
    appId: text(['AppID', 'App ID'], { required: true, max: 64, search: true }),
    secret: secret(['AppSecret', 'App secret'], {
      required: true,
      help: ['保存后不再显示', 'Never shown again once saved'],
    }),
    qrImage: image(['小程序码', 'QR code'], { public: true }),
    enabled,
    edition,
  },
  unique: [['edition', 'appId']],
  list: {
    columns: ['qrImage', 'name', 'appId', 'hospitalId', 'enabled'],
    filters: ['hospitalId', 'enabled'],
  },
});
