import { doctorLevels } from '../config/enumerations';
import {
  anyAdmin,
  areaAdmins,
  audio,
  choice,
  defineResource,
  everyone,
  flag,
  reference,
  references,
  Role,
} from '../manifest';
import { avatar, gender, homeRegionCode, name, phone, resetPassword } from './account';
import { enabled, introduction } from './sharedFields';

export const doctor = defineResource({
  name: 'doctor',
  label: ['医生', 'Doctor'],
  route: '/org/doctor',
  api: '/api/sys/doctor',
  menu: { icon: 'doctor' },
  view: { table: 'account', column: 'role', values: [Role.doctor] },
  access: { read: everyone, write: anyAdmin, scope: { hospital: 'hospitalId' } },
  fields: {
    name,
    phone,
    gender,
    level: choice(['职称', 'Level'], doctorLevels, { required: true }),
    hospitalId: reference(['所属医院', 'Hospital'], 'hospital', { required: true }),
    campusId: reference(['所属院区', 'Campus'], 'campus', {
      required: true,
      within: { hospitalId: 'hospitalId' },
    }),
    departmentId: reference(['所属科室', 'Department'], 'department', {
      required: true,
      within: { campusId: 'campusId' },
    }),
    skillIds: references(['擅长技能', 'Skills'], 'skills'),
    introduction,
    avatar,
    voice: audio(['语音介绍', 'Voice introduction']),
    supervise: flag(['督导专家', 'Supervisor'], { write: areaAdmins, edition: 'government' }),
    enabled,
    homeRegionCode,
  },
  unique: [['phone']],
  actions: { resetPassword },
  import: { maxRows: 1000 },
  list: {
    columns: ['name', 'phone', 'hospitalId', 'departmentId', 'level', 'supervise', 'enabled'],
    filters: ['hospitalId', 'level', 'enabled'],
  },
});
