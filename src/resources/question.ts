import { questionKinds } from '../dental/form';
import { choice, defineResource, flag, longText, order, reference, text } from '../manifest';

export const question = defineResource({
  name: 'question',
  label: ['题目', 'Question'],
  route: '/type/template',
  pages: 'dialog',
  api: '/api/fad/template',
  menu: { icon: 'list', label: ['配置题库', 'Question bank'] },
  access: { read: ['super_admin'], write: ['super_admin'], scope: 'shared' },
  fields: {
    question: text(['题目', 'Question'], { required: true, search: true }),
    categoryId: reference(['所属分类', 'Category'], 'category', { required: true }),
    kind: choice(['题型', 'Kind'], questionKinds, { required: true }),
    required: flag(['必答', 'Required']),
    options: longText(['选项', 'Options'], {
      required: true,
      when: { kind: ['single', 'multiple'] },
      help: ['每行一个选项', 'One to a line'],
    }),
    order,
  },
  title: 'question',
  copy: true,
  list: {
    columns: ['question', 'categoryId', 'kind', 'required', 'order'],
    filters: ['categoryId', 'kind'],
    order: '+order',
  },
});
