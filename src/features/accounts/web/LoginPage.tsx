import { useEffect, useState, type ReactNode } from 'react';
import { signIn } from '@/authProvider/credentials';
import { preloadCiphers } from '@/dataProvider/request';
import { codeProblem, passwordProblem, phoneProblem } from '@/engine/core/credentials';
import type { ApiError } from '@/engine/web/api/ApiError';
import { fetchAdminScripts } from '@/engine/web/browser/site';
import { CredentialInput } from '@/engine/web/entry/controls';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { CodeInput } from './CodeInput';
import { EntryFrame } from './EntryFrame';

/** The admin's scripts are fetched after this pause, or a slow computer lags on the first keystroke. */
const SETTLE_MS = 500;

export function LoginPage(): ReactNode {
  const say = useSay();
  useEffect(() => void setTimeout(fetchAdminScripts, SETTLE_MS), []);
  // The phone whose account has asked for a code. Another person may go on to use the same form.
  const [askedOf, setAskedOf] = useState<string>();
  const { form, input, busy } = useCredentialForm({
    empty: { phone: '', password: '', code: '' },
    check: ({ phone, password, code }) => ({
      phone: phoneProblem(phone),
      password: passwordProblem(password),
      code: codeProblem(code),
    }),
    send: ({ code, ...given }) =>
      signIn(given.phone === askedOf ? { ...given, code } : given).catch((error: ApiError) => {
        if (error.body?.errors?.code) {
          setAskedOf(given.phone);
        }
        throw error;
      }),
  });
  const code = input('code');
  return (
    <EntryFrame
      pageTitle={say(['登录', 'Sign in'])}
      heading={say(['欢迎登录', 'Welcome'])}
      lead={say([
        '请使用管理员为您开通的账号',
        'Use the account your administrator set up for you.',
      ])}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- They only start a download. */}
      <form {...form} onFocus={preloadCiphers} onInput={preloadCiphers}>
        <CredentialInput
          {...input('phone')}
          label={say(['手机号', 'Mobile number'])}
          placeholder={say(['11 位手机号', '11 digits'])}
          autoComplete="username"
        />
        <CredentialInput
          {...input('password')}
          label={say(['密码', 'Password'])}
          placeholder={say(['登录密码', 'Your password'])}
          autoComplete="current-password"
        />
        {askedOf === input('phone').value && (
          <CodeInput {...code} error={code.value ? code.error : undefined} takesFocus />
        )}
        <div className="button-row">
          <button type="submit" className="button filled" aria-disabled={busy}>
            {busy ? say(['登录中…', 'Signing in…']) : say(['登录', 'Sign in'])}
          </button>
        </div>
      </form>
      <p className="entry-hint">
        {say([
          '忘记密码？请联系本单位管理员重置',
          'Forgot your password? Your administrator can reset it.',
        ])}
      </p>
    </EntryFrame>
  );
}
