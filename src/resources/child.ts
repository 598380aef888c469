import { genders } from '../config/enumerations';
import {
  anyAdmin,
  choice,
  date,
  defineResource,
  edition,
  everyone,
  moment,
  reference,
  text,
} from '../manifest';

/**
 * One person within an edition. The server adds children. A user reads their details from the user's
 * own cases and bookings, where numbers and phones stay, so a hospital sees only what it was given.
 */
export const child = defineResource({
  name: 'child',
  label: ['儿童', 'Child'],
  route: '/diagnose/child',
  api: '/api/fad/child',
  menu: { icon: 'list', label: ['儿童档案', 'Children'] },
  access: {
    read: everyone,
    others: { merge: anyAdmin, erase: anyAdmin },
    scope: { namedBy: { diagnose: 'childId', appoint: 'childId' } },
  },
  fields: {
    name: text(['姓名', 'Name'], { required: true, max: 50, search: true }),
    // A booking gives neither.
    gender: choice(['性别', 'Gender'], genders),
    birthDate: date(['出生日期', 'Birth date']),
    mergedIntoId: reference(['已并入', 'Merged into'], 'child', {
      computed: true,
      hidden: true,
      nameless: true,
    }),
    erasedAt: moment(['删除身份信息时间', 'Identity erased at'], { computed: true }),
    edition,
  },
  list: {
    columns: ['name', 'gender', 'birthDate'],
    filters: ['gender', 'birthDate'],
  },
});

export const childId = reference(['儿童', 'Child'], 'child', {
  required: true,
  computed: true,
  hidden: true,
  // A case or booking has its own name for the child. The stored one may be another hospital's.
  nameless: true,
});
