// prettier-ignore
import {
  anyAdmin, areaAdmins, choice, count, date, defineResource, enumeration, everyone, files,
  number, reference, table, text,
} from '../manifest';
import { hospitalId } from './hospital';

const kinds = enumeration(['training', '培训', 'Training'], ['education', '宣教', 'Education']);
const states = enumeration(
  ['planned', '未完成', 'Planned', 'info'],
  ['finished', '已完成', 'Finished', 'success'],
);
const state = { required: true, computed: true, default: 'planned' } as const;
const attendee = {
  doctorId: reference(['医生', 'Doctor'], 'doctor'),
  name: text(['其他人员', 'Someone else'], { required: true, when: { doctorId: 'empty' } }),
  hours: number(['学时', 'Hours'], { decimals: 1, min: 0, max: 999 }),
};

export const training = defineResource({
  name: 'training',
  label: ['培训与宣教', 'Training'],
  route: '/org/training',
  api: '/api/sys/training',
  menu: { icon: 'skill', label: ['培训与宣教', 'Training and education'] },
  access: {
    read: everyone,
    write: anyAdmin,
    when: { update: { status: 'planned' }, delete: { status: 'planned' } },
    scope: { hospital: 'hospitalId' },
  },
  fields: {
    hospitalId,
    name: text(['主题', 'Topic'], { required: true, search: true }),
    kind: choice(['类别', 'Kind'], kinds, { required: true }),
    date: date(['日期', 'Date'], { required: true }),
    place: text(['地点', 'Place'], { search: true }),
    audience: text(['对象', 'Audience'], { search: true }),
    headCount: number(['到场人数', 'Head count'], { decimals: 0, min: 0, max: 99_999 }),
    attendees: table(['参加人员', 'Attendees'], attendee, { unique: [['doctorId']] }),
    listed: count(['登记人数', 'Attendees listed'], 'attendees'),
    photos: files(['照片', 'Photos'], { accept: ['jpeg', 'png'], max: 9 }),
    handout: files(['讲义', 'Handout'], { max: 1 }),
    status: choice(['状态', 'Status'], states, state),
  },
  workflow: {
    field: 'status',
    moves: {
      finish: { label: ['办结', 'Finish'], from: ['planned'], to: 'finished', allow: anyAdmin },
      reopen: {
        label: ['重新打开', 'Reopen'],
        from: ['finished'],
        to: 'planned',
        allow: areaAdmins,
        optional: true,
      },
    },
  },
  unique: [['hospitalId', 'date', 'name']],
  import: { maxRows: 1000 },
  copy: { except: ['date', 'headCount', 'photos'] },
  list: {
    columns: ['name', 'hospitalId', 'kind', 'date', 'audience', 'headCount', 'listed', 'status'],
    filters: ['hospitalId', 'kind', 'date', 'status'],
    totals: ['headCount', 'listed'],
    order: '-date',
    calendar: { start: 'date' },
  },
});
