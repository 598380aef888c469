// The steps of setting up a second factor. They also stand outside the admin, so they use no MUI.
import { QRCodeSVG } from 'qrcode.react';
import { useState, type ReactNode } from 'react';
import { call } from '@/dataProvider/client';
import { codeProblem, passwordProblem } from '@/engine/core/credentials';
import { currentDeployment } from '@/engine/web/browser/site';
import { readStored, saveBlob } from '@/engine/web/browser/storage';
import { CredentialInput } from '@/engine/web/entry/controls';
import { useCredentialForm } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';
import { ACCOUNT_CALLS, type NewFactor, type RecoveryCodes } from '../calls';
import { CodeInput } from './CodeInput';
import { FormButtons } from './FormButtons';
import './factorForms.css';

interface ProofProps<Answer> {
  readonly path: string;
  /** Whether the account has a factor, whose code is then asked too. */
  readonly withCode: boolean;
  readonly onAnswer: (answer: Answer) => void;
  readonly onCancel: () => void;
}

/** Asks for what the user signs in with, and sends it to `path`. */
export function ProofForm<Answer>(props: ProofProps<Answer>): ReactNode {
  const { path, withCode, onAnswer, onCancel } = props;
  const say = useSay();
  const { form, input, busy } = useCredentialForm({
    empty: { password: '', code: '' },
    check: ({ password, code }) => ({
      password: passwordProblem(password),
      code: codeProblem(code),
    }),
    send: async (body) => onAnswer(await call<Answer>('POST', path, { body })),
  });
  return (
    <form {...form}>
      <CredentialInput
        {...input('password')}
        label={say(['密码', 'Password'])}
        placeholder={say(['现在使用的密码', 'The password you use now'])}
        autoComplete="current-password"
        takesFocus
      />
      {withCode && <CodeInput {...input('code')} />}
      <FormButtons busy={busy} onCancel={onCancel} />
    </form>
  );
}

interface ScanProps extends NewFactor, Pick<ProofProps<RecoveryCodes>, 'onAnswer' | 'onCancel'> {}

function ScanForm({ secret, uri, onAnswer, onCancel }: ScanProps): ReactNode {
  const say = useSay();
  const { form, input, busy } = useCredentialForm({
    empty: { code: '' },
    check: ({ code }) => ({ code: codeProblem(code) }),
    send: async (body) => onAnswer(await call('POST', ACCOUNT_CALLS.confirmFactor, { body })),
  });
  return (
    <form {...form}>
      <p className="factor-text">
        {say([
          '用手机上的验证器（如腾讯身份验证器、Microsoft Authenticator）扫描二维码，或手动输入密钥。',
          'Scan this with an authenticator app, such as Microsoft Authenticator, or type in the key.',
        ])}
      </p>
      <div className="factor-key">
        <QRCodeSVG
          value={uri}
          size={200}
          marginSize={2}
          title={say(['验证器二维码', 'QR code for the authenticator'])}
        />
        <code>{secret.replace(/.{4}(?!$)/g, '$& ')}</code>
      </div>
      <CodeInput {...input('code')} hint={undefined} takesFocus />
      <FormButtons busy={busy} onCancel={onCancel} />
    </form>
  );
}

export function RecoveryCodeList(
  props: RecoveryCodes & { readonly onDone: () => void },
): ReactNode {
  const { recoveryCodes, onDone } = props;
  const say = useSay();
  const download = (): void => {
    const heading = `${say(currentDeployment().appName)} ${readStored('userInfo')?.phone}`;
    // Windows 7's Notepad needs the mark and these line ends.
    const text = `\uFEFF${[heading, '', ...recoveryCodes].join('\r\n')}`;
    saveBlob(new Blob([text], { type: 'text/plain' }), say(['恢复码.txt', 'recovery-codes.txt']));
  };
  return (
    <div className="credential-form">
      <p className="factor-text">
        {say([
          '手机不在身边时，可用恢复码代替验证码，每个只能用一次。它们只显示这一次，请抄下或下载，不要留在公用电脑上。',
          'Without your phone, each of these recovery codes stands in for a code once. They are shown only now. Write them down or download them, but not to a shared computer.',
        ])}
      </p>
      <ul className="factor-codes" aria-label={say(['恢复码', 'Recovery codes'])}>
        {recoveryCodes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className="button-row">
        <button type="button" className="button" onClick={download}>
          {say(['下载', 'Download'])}
        </button>
        <button type="button" className="button filled" onClick={onDone}>
          {say(['我已保存', 'I have saved them'])}
        </button>
      </div>
    </div>
  );
}

interface SetUpProps extends Pick<ProofProps<never>, 'withCode' | 'onCancel'> {
  readonly onDone: () => void;
}

export function FactorSetUp({ withCode, onCancel, onDone }: SetUpProps): ReactNode {
  const [made, setMade] = useState<NewFactor>();
  const [codes, setCodes] = useState<RecoveryCodes>();
  if (codes) {
    return <RecoveryCodeList {...codes} onDone={onDone} />;
  }
  return made ? (
    <ScanForm {...made} onAnswer={setCodes} onCancel={onCancel} />
  ) : (
    <ProofForm
      path={ACCOUNT_CALLS.startFactor}
      withCode={withCode}
      onAnswer={setMade}
      onCancel={onCancel}
    />
  );
}
