import { defineLog, whoFields } from '../engine/core/log';
import { choice, enumeration, moment, number, superAdmins, text } from '../manifest';

const outcomes = enumeration(
  ['signedIn', '登录成功', 'Signed in', 'success'],
  ['recoveryCode', '用恢复码登录成功', 'Signed in with a recovery code', 'info'],
  ['signedOut', '退出登录', 'Signed out', 'neutral'],
  ['wrongPassword', '密码错误', 'Wrong password', 'warning'],
  ['lockedOut', '密码错误，已锁定', 'Wrong password; now locked', 'error'],
  ['wrongCode', '密码正确，验证码错误', 'Right password, wrong code', 'error'],
  ['locked', '锁定期间尝试', 'Tried while locked', 'error'],
  ['unknownPhone', '账号不存在', 'No such account', 'warning'],
  ['malformed', '手机号或密码格式不对', 'Malformed number or password', 'warning'],
  ['disabled', '账号或医院已停用', 'Account or hospital disabled', 'warning'],
  ['otherSite', '不属于本站点', 'Account of another site', 'warning'],
  ['flood', '大量失败，合并计数', 'Many failures, counted together', 'error'],
);

export type LoginOutcome = (typeof outcomes)[number]['value'];

export const loginLog = defineLog({
  name: 'loginLog',
  label: ['登录日志', 'Login log'],
  route: '/system/logins',
  api: '/api/sys/log/login',
  read: superAdmins,
  fields: {
    at: moment(['时间', 'Time'], { required: true }),
    name: text(['账号', 'Account'], { exact: true }),
    ...whoFields,
    outcome: choice(['结果', 'Outcome'], outcomes, { required: true }),
    times: number(['次数', 'Times'], { required: true, decimals: 0 }),
    site: text(['站点', 'Site'], { required: true }),
    address: text(['IP 地址', 'IP address'], { exact: true }),
    browser: text(['浏览器', 'Browser']),
  },
  list: {
    columns: [
      'at',
      'name',
      'role',
      'hospital',
      'phone',
      'outcome',
      'times',
      'site',
      'address',
      'browser',
    ],
    filters: ['name', 'role', 'hospital', 'phone', 'outcome', 'address', 'at'],
  },
});
