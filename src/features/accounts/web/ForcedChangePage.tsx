import type { ReactNode } from 'react';
import { signOut } from '../../../authProvider/credentials';
import { STRICT, type PasswordDue } from '../../../config/constants';
import type { Label } from '../../../config/label';
import type { UserInfo } from '../../../engine/core/wire/calls';
import { EntryFrame } from '../../../engine/web/entry/EntryFrame';
import { useSay } from '../../../engine/web/i18n/say';
import { ChangePasswordForm } from './ChangePasswordForm';

const REASONS: Readonly<Record<PasswordDue, Label>> = {
  oneTime: [
    '您正在使用一次性密码，设置自己的密码后即可进入系统。',
    'You signed in with a one-time password. Choose your own to go on.',
  ],
  weak: [
    '您的密码不符合本站的安全要求，设置新密码后即可进入系统。',
    'Your password is too weak for this site. Choose a new one to go on.',
  ],
  expired: [
    `您的密码已使用超过${STRICT.lifeDays}天，设置新密码后即可进入系统。`,
    `Your password is over ${STRICT.lifeDays} days old. Choose a new one to go on.`,
  ],
};

/** Stands in for the whole admin until the user has changed their password. */
export function ForcedChangePage({ user }: { readonly user: UserInfo }): ReactNode {
  const say = useSay();
  const [zh, en] = REASONS[user.passwordDue ?? 'oneTime'];
  return (
    <EntryFrame
      pageTitle={say(['修改密码', 'Change password'])}
      heading={say(['请先修改密码', 'Change your password first'])}
      lead={say([`${user.name}，您好。${zh}`, `Hello, ${user.name}. ${en}`])}
    >
      <ChangePasswordForm onCancel={() => void signOut()} />
    </EntryFrame>
  );
}
