import { defineResource, everyone, longText, order, reference, text } from '../manifest';

export const pathogen = defineResource({
  name: 'pathogen',
  label: ['病因', 'Pathogen'],
  route: '/type/pathogen',
  pages: 'dialog',
  api: '/api/fad/etiology',
  menu: { icon: 'warning', label: ['病因', 'Pathogens'] },
  access: { read: everyone, write: ['super_admin'], scope: 'shared' },
  fields: {
    name: text(['病因名称', 'Pathogen name'], { required: true, max: 50, search: true }),
    parentId: reference(['上级分组', 'Group'], 'pathogen'),
    order,
    advice: longText(['给家长的建议', 'Advice to parents'], {
      max: 300,
      help: ['检查时勾选此病因，建议会出现在报告中', 'Shown in the report when an exam ticks this'],
    }),
  },
  unique: [['name']],
  list: {
    columns: ['name', 'parentId', 'advice', 'order'],
    filters: ['parentId'],
    order: '+order',
    tree: 'parentId',
  },
});
