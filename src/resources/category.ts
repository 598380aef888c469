import { defineResource, order, text } from '../manifest';

/** A section of an exam form. */
export const category = defineResource({
  name: 'category',
  label: ['题库分类', 'Question category'],
  route: '/type/category',
  pages: 'dialog',
  api: '/api/fad/category',
  menu: { icon: 'category', label: ['题库分类', 'Question categories'] },
  access: { read: ['super_admin'], write: ['super_admin'], scope: 'shared' },
  fields: {
    name: text(['分类名称', 'Category name'], { required: true, max: 30, search: true }),
    order,
  },
  unique: [['name']],
  list: { columns: ['name', 'order', 'updatedAt'], order: '+order' },
});
