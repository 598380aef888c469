import { count, cover, defineResource, edition, flag, period, richText, text } from '../manifest';
import { hospitalOrArea } from './hospital';

export const activity = defineResource({
  name: 'activity',
  label: ['活动', 'Activity'],
  route: '/activity',
  pages: { edit: 'edit' },
  api: '/api/biz/activity',
  menu: { icon: 'activity', tag: 'activity', label: ['活动管理', 'Activities'] },
  access: {
    read: ['activity'],
    write: ['activity'],
    scope: { hospital: 'hospitalId', region: 'regionCode', editions: 'edition' },
  },
  fields: {
    title: text(['活动标题', 'Title'], { required: true, search: true }),
    place: text(['活动地点', 'Place'], { max: 200, search: true }),
    ...period,
    ...hospitalOrArea,
    cover,
    content: richText(['活动内容', 'Content'], { required: true, public: true }),
    published: flag(['状态', 'Status'], {
      words: { on: ['已发布', 'Published'], off: ['草稿', 'Draft'] },
    }),
    signUps: count(['报名人数', 'Signed up'], 'signUp', { edition: 'business' }),
    edition,
  },
  title: 'title',
  actions: {
    publish: {
      label: ['发布', 'Publish'],
      bulk: true,
      allow: ['activity'],
      when: { published: [false] },
      set: { published: true },
    },
    withdraw: {
      label: ['撤回', 'Withdraw'],
      bulk: true,
      allow: ['activity'],
      when: { published: [true] },
      set: { published: false },
    },
  },
  copy: { except: ['startDate', 'endDate'] },
  list: {
    columns: [
      'cover',
      'title',
      'hospitalId',
      'regionCode',
      'startDate',
      'endDate',
      'signUps',
      'published',
    ],
    filters: ['hospitalId', 'published', 'startDate'],
    calendar: { start: 'startDate', end: 'endDate' },
  },
});
