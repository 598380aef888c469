import { defineResource, edition, flag, longText, reference, region, text } from '../manifest';

export const wording = {
  title: text(['标题', 'Title'], { required: true, max: 50, search: true }),
  body: longText(['内容', 'Text'], { required: true, max: 500, search: true }),
};

/** Whose the row is: its author's hospital or else their territory, in one edition. */
export const ownership = {
  ownerId: reference(['所属医院', 'Hospital'], 'hospital', {
    computed: true,
    hidden: true,
    owned: true,
  }),
  regionCode: region(['所属地区', 'Region'], { computed: true, hidden: true, anyLevel: true }),
  edition,
};

export const byOwner = { hospital: 'ownerId', region: 'regionCode', editions: 'edition' } as const;

export const pushTemplate = defineResource({
  name: 'pushTemplate',
  label: ['模板', 'Template'],
  route: '/push/template',
  pages: 'dialog',
  api: '/api/msg/template',
  menu: { icon: 'document', tag: 'push', label: ['模板设置', 'Templates'] },
  access: { read: ['push'], write: ['push'], scope: byOwner },
  fields: {
    name: text(['模板名称', 'Template name'], { required: true, max: 50, search: true }),
    ...wording,
    smsTemplate: text(['短信模板编号', 'SMS template id']),
    smsVariables: text(['短信变量名', 'SMS variable names'], {
      when: { smsTemplate: 'filled' },
    }),
    reminds: flag(['用于自动提醒', 'For automatic reminders']),
    ...ownership,
  },
  unique: [['ownerId', 'regionCode', 'edition', 'name']],
  actions: {
    test: {
      label: ['试发', 'Test send'],
      allow: ['push'],
      fields: {
        phone: text(['手机号', 'Phone'], { required: true, format: 'phone', personal: true }),
      },
      shows: { sent: longText(['已发出', 'Sent']) },
    },
  },
  copy: { except: ['smsTemplate', 'smsVariables', 'reminds'] },
  list: { columns: ['name', 'title', 'body', 'updatedAt'] },
});
