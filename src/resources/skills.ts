import { defineResource, everyone, order, superAdmins, text } from '../manifest';

export const skills = defineResource({
  name: 'skills',
  label: ['技能', 'Skill'],
  route: '/org/skills',
  pages: 'dialog',
  api: '/api/sys/skills',
  menu: { icon: 'skill', tag: 'super_admin' },
  access: { read: everyone, write: superAdmins, scope: 'shared' },
  fields: {
    name: text(['技能名称', 'Skill name'], { required: true, max: 30, search: true }),
    order,
  },
  unique: [['name']],
  list: { columns: ['name', 'order', 'updatedAt'], order: '+order' },
});
