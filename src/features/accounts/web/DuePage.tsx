import type { ReactNode } from 'react';
import { signOut } from '@/authProvider/credentials';
import { STRICT, type Label, type PasswordDue } from '@/config';
import type { UserInfo } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { ChangePasswordForm } from './ChangePassword';
import { EntryFrame } from './EntryFrame';
import { FactorSetUp } from './FactorForms';

const REASONS: Readonly<Record<PasswordDue | 'factor', Label>> = {
  oneTime: [
    '您正在使用一次性密码，设置自己的密码后即可进入系统。',
    'You signed in with a one-time password. Choose your own to go on.',
  ],
  weak: [
    '您的密码不符合本站的安全要求，容易被猜到。设置新密码后即可进入系统。',
    'Your password is too easy to guess for this site. Choose a new one to go on.',
  ],
  expired: [
    `您的密码已使用超过${STRICT.lifeDays}天，设置新密码后即可进入系统。`,
    `Your password is over ${STRICT.lifeDays} days old. Choose a new one to go on.`,
  ],
  factor: [
    '本站要求管理员登录时再输入手机上的验证码，设置后即可进入系统。',
    'Admins of this site sign in with a code from their phone too. Set that up to go on.',
  ],
};

/** Shown instead of the admin until the user has changed their password, or added a second factor. */
export function DuePage({ user }: { readonly user: UserInfo }): ReactNode {
  const say = useSay();
  const [zh, en] = REASONS[user.mustChangePassword ? (user.passwordDue ?? 'oneTime') : 'factor'];
  const lead = say([`${user.name}，您好。${zh}`, `Hello, ${user.name}. ${en}`]);
  const leave = (): void => void signOut();
  return user.mustChangePassword ? (
    <EntryFrame
      pageTitle={say(['修改密码', 'Change password'])}
      heading={say(['请先修改密码', 'Change your password first'])}
      lead={lead}
    >
      <ChangePasswordForm onCancel={leave} />
    </EntryFrame>
  ) : (
    <EntryFrame
      pageTitle={say(['两步验证', 'Two-step sign-in'])}
      heading={say(['请先开启两步验证', 'Set up two-step sign-in'])}
      lead={lead}
    >
      <FactorSetUp withCode={false} onCancel={leave} onDone={() => location.reload()} />
    </EntryFrame>
  );
}
