import { doctorLevels, genders } from '../config/enumerations';
import type { Fields } from '../engine/core/fields';
import {
  anyAdmin,
  areaAdmins,
  audio,
  choice,
  defineResource,
  enabled,
  everyone,
  flag,
  image,
  introduction,
  longText,
  reference,
  references,
  region,
  Role,
  text,
  type Action,
} from '../manifest';

// Doctors and admins are two views of one table of accounts, so `admin` shares these fields.

export const name = text(['姓名', 'Name'], { required: true, max: 50, search: true });

/** The profile's 昵称. Records, reports and logs carry `name`, which only an admin changes. */
export const nickname = text(['昵称', 'Nickname'], { max: 50, hidden: true });

export const phone = text(['手机号', 'Mobile number'], {
  required: true,
  format: 'phone',
  search: true,
  help: ['用于登录', 'Used to sign in'],
});

export const avatar = image(['头像', 'Avatar'], {
  accept: ['jpeg', 'png', 'gif'],
  crop: true,
  public: true,
});

export const gender = choice(['性别', 'Gender'], genders);

/** Where the person lives, from their profile. It has no bearing on what they may see. */
export const homeRegionCode = region(['所在地', 'Location'], {
  anyLevel: true,
  anywhere: true,
  hidden: true,
});

export const resetPassword: Action = {
  label: ['重置密码', 'Reset password'],
  allow: anyAdmin,
  confirm: [
    '原密码将立即失效，该账号需使用新的一次性密码登录。确定重置吗？',
    'The old password stops working at once, and the account gets a one-time password. Reset it?',
  ],
};

/** Users turn it on for themselves. */
export const secondFactor = flag(['两步验证', 'Two-step sign-in'], {
  computed: true,
  words: { on: ['已开启', 'On'], off: ['未开启', 'Off'] },
});

export const resetFactor: Action = {
  label: ['重置两步验证', 'Reset two-step sign-in'],
  allow: anyAdmin,
  when: { secondFactor: [true] },
  confirm: [
    '该账号的验证器和恢复码将立即失效，只凭密码即可登录。请先核实是本人提出的。确定重置吗？',
    'Its authenticator and recovery codes stop working, and the password alone signs in. Make sure that its owner asked. Reset it?',
  ],
};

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
    secondFactor,
    homeRegionCode,
    nickname,
  },
  unique: [['phone']],
  actions: { resetPassword, resetFactor },
  import: { maxRows: 1000 },
  sections: [
    { label: ['基本信息', 'Basics'], fields: ['name', 'phone', 'gender', 'level'] },
    { label: ['工作单位', 'Workplace'], fields: ['hospitalId', 'campusId', 'departmentId'] },
    { label: ['个人展示', 'Profile'], fields: ['skillIds', 'introduction', 'avatar', 'voice'] },
    { label: ['账号设置', 'Account'], fields: ['supervise', 'enabled', 'secondFactor'] },
  ],
  list: {
    columns: ['name', 'phone', 'hospitalId', 'departmentId', 'level', 'supervise', 'enabled'],
    filters: ['hospitalId', 'level', 'enabled'],
  },
});

/** What users may change about themselves, under the names that `PUT /user` takes. */
const profile = {
  avatar_image: avatar,
  name: text(['昵称', 'Nickname'], {
    required: true,
    requiredMessage: ['请输入昵称', 'Enter a nickname'],
    max: 50,
  }),
  gender: choice(['性别', 'Gender'], genders, {
    required: true,
    requiredMessage: ['请选择性别', 'Choose a gender'],
  }),
  region_code: region(['所在地', 'Location'], {
    required: true,
    requiredMessage: ['请选择所在地', 'Choose a location'],
    anyLevel: true,
    anywhere: true,
  }),
};

const ownSkills = references(['擅长技能', 'Skills'], 'skills', {
  required: true,
  requiredMessage: ['请选择擅长技能', 'Choose your skills'],
});

const ownIntroduction = longText(['个人简介', 'Introduction'], {
  required: true,
  requiredMessage: ['请输入个人简介', 'Enter an introduction'],
});

export function profileFields(isDoctor: boolean): Fields {
  return { ...profile, ...(isDoctor && { skillIds: ownSkills }), introduction: ownIntroduction };
}
