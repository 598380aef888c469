import { defineResource, text } from '../manifest';
import { byOwner, ownership, wording } from './pushFields';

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
    ...ownership,
  },
  unique: [['ownerId', 'regionCode', 'edition', 'name']],
  list: { columns: ['name', 'title', 'body', 'updatedAt'] },
});
