import { editions } from '../config/enumerations';
import { roles } from '../config/roles';
import {
  anyAdmin,
  areaAdmins,
  choice,
  choices,
  defineResource,
  enabled,
  introduction,
  reference,
  region,
  Role,
  superAdmins,
} from '../manifest';
import {
  avatar,
  gender,
  homeRegionCode,
  name,
  nickname,
  phone,
  resetFactor,
  resetPassword,
  secondFactor,
} from './doctor';

const adminRoles = roles.filter(({ value }) => anyAdmin.includes(value));

export const admin = defineResource({
  name: 'admin',
  label: ['管理员', 'Admin'],
  route: '/org/admin',
  pages: 'dialog',
  api: '/api/sys/admin',
  menu: { icon: 'admin', tag: 'admin' },
  view: {
    table: 'account',
    column: 'role',
    values: [Role.superAdmin, Role.areaAdmin, Role.hospitalAdmin],
  },
  access: {
    read: ['admin'],
    write: ['admin'],
    // The scope is what keeps an account wider than one's own out of reach.
    scope: { hospital: 'hospitalId', region: 'regionCode', editions: 'editions' },
  },
  fields: {
    name,
    phone,
    role: choice(['角色', 'Role'], adminRoles, {
      required: true,
      reserved: { [Role.superAdmin]: superAdmins, [Role.areaAdmin]: areaAdmins },
    }),
    regionCode: region(['管辖区域', 'Territory'], {
      required: true,
      anyLevel: true,
      when: { role: [Role.areaAdmin] },
    }),
    editions: choices(['所属版本', 'Editions'], editions, {
      required: true,
      write: superAdmins,
      when: { role: [Role.areaAdmin] },
    }),
    hospitalId: reference(['所属医院', 'Hospital'], 'hospital', {
      required: true,
      when: { role: [Role.hospitalAdmin] },
    }),
    enabled,
    secondFactor,
    avatar,
    gender: { ...gender, hidden: true },
    introduction: { ...introduction, hidden: true },
    homeRegionCode,
    nickname,
  },
  unique: [['phone']],
  actions: { resetPassword, resetFactor },
  list: {
    columns: ['name', 'phone', 'role', 'regionCode', 'hospitalId', 'enabled'],
    filters: ['role', 'hospitalId', 'enabled'],
  },
});
