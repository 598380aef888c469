import { defineResource, edition, reference } from '../manifest';
import { appoint } from './appoint';
import { hospitalId } from './hospital';

const { name, guardianPhone } = appoint.fields;

/** A child's place at an activity. Only a guardian makes one, on a clinic's page. */
export const signUp = defineResource({
  name: 'signUp',
  label: ['活动报名', 'Sign-up'],
  route: '/activity/sign-up',
  pages: 'dialog',
  api: '/api/biz/activity/sign-up',
  menu: { icon: 'list', tag: 'activity', label: ['报名名单', 'Sign-ups'], hidden: true },
  access: {
    read: ['activity'],
    delete: ['activity'],
    scope: { hospital: 'hospitalId', editions: 'edition' },
  },
  fields: {
    activityId: reference(['活动', 'Activity'], 'activity', { required: true }),
    // The log keeps no name, so deleting the row leaves none.
    name: { ...name, unlogged: true },
    guardianPhone,
    hospitalId,
    edition,
  },
  list: {
    columns: ['name', 'guardianPhone', 'activityId', 'hospitalId', 'createdAt'],
    filters: ['activityId', 'guardianPhone'],
  },
});
