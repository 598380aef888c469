// The form that changes a password. It also stands outside the admin, so it uses no MUI.
import type { ReactNode } from 'react';
import { changePassword } from '@/authProvider/credentials';
import { PASSWORD_LENGTH } from '@/config';
import {
  confirmationProblem,
  KINDS_RULE,
  newPasswordProblem,
  passwordProblem,
  shortestPassword,
} from '@/engine/core/credentials';
import { readStored } from '@/engine/web/browser/storage';
import { CredentialInput } from '@/engine/web/entry/controls';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { FormButtons } from './FormButtons';

export function ChangePasswordForm({ onCancel }: { readonly onCancel: () => void }): ReactNode {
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
      <FormButtons busy={busy} onCancel={onCancel} />
    </form>
  );
}
