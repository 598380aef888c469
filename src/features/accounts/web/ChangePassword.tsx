// The form that changes a password, and the page that forces a change. Both load with the login
// page, so they use no MUI.
import type { ReactNode } from 'react';
import { changePassword, signOut } from '@/authProvider/credentials';
import { PASSWORD_LENGTH, STRICT, type Label, type PasswordDue } from '@/config';
import {
  confirmationProblem,
  KINDS_RULE,
  newPasswordProblem,
  passwordProblem,
  shortestPassword,
} from '@/engine/core/credentials';
import type { UserInfo } from '@/engine/core/wire';
import { readStored } from '@/engine/web/browser/storage';
import { CredentialInput } from '@/engine/web/entry/controls';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { EntryFrame } from './EntryFrame';

export function ChangePasswordForm({ onCancel }: { readonly onCancel?: () => void }): ReactNode {
  const say = useSay();
  const policy = readStored('userInfo')?.passwordPolicy ?? 'standard';
  const { form, input, busy } = useCredentialForm({
    empty: { oldPassword: '', password: '', confirmPassword: '' },
    check: ({ oldPassword, password, confirmPassword }) => ({
      oldPassword: passwordProblem(oldPassword),
      password: newPasswordProblem(password, policy),
      confirmPassword: confirmationProblem(password, confirmPassword),
    }),
    send: ({ oldPassword, password }) => changePassword(oldPassword, password),
    sentAs: { password: 'newPassword' },
  });
  const [min, max] = [shortestPassword(policy), PASSWORD_LENGTH.max];
  return (
    <form {...form}>
      <CredentialInput
        {...input('oldPassword')}
        label={say(['旧密码', 'Old password'])}
        placeholder={say(['现在使用的密码', 'The password you use now'])}
        autoComplete="current-password"
      />
      <CredentialInput
        {...input('password')}
        label={say(['新密码', 'New password'])}
        placeholder={say([`${min} 到 ${max} 位`, `${min} to ${max} characters`])}
        hint={policy === 'strict' ? say(KINDS_RULE) : undefined}
        autoComplete="new-password"
      />
      <CredentialInput
        {...input('confirmPassword')}
        label={say(['确认密码', 'Confirm password'])}
        placeholder={say(['再输入一次新密码', 'The new password again'])}
        autoComplete="new-password"
      />
      <div className="button-row">
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            {say(['取消', 'Cancel'])}
          </button>
        )}
        <button type="submit" className="button filled" aria-disabled={busy}>
          {say(['确定', 'OK'])}
        </button>
      </div>
    </form>
  );
}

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

/** Shown instead of the admin until the user has changed their password. */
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
