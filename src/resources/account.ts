// What doctors and admins have in common: they are two views of one table of accounts.
import { genders } from '../config/enumerations';
import { anyAdmin, choice, image, region, text, type Action } from '../manifest';

export const name = text(['姓名', 'Name'], { required: true, max: 50, search: true });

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
