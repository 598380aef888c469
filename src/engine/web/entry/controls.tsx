// The controls of the pages that load without MUI, such as the login page.
import { useId, useState, type ReactNode } from 'react';
import { changeSettings, saveSettings, useSettings } from '../browser/settings';
import { useSay } from '../i18n/say';
import type { BoundInput } from './useCredentialForm';
import './controls.css';

const EYE =
  'M2.5 12S6 5.5 12 5.5s9.5 6.5 9.5 6.5-3.5 6.5-9.5 6.5S2.5 12 2.5 12Zm6.7 0a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0';

const PATHS = {
  phone: 'M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2Zm3 14.5h2',
  lock: 'M7 10h10a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2Zm1 0V7a4 4 0 0 1 8 0v3m-4 4.5v2',
  eye: EYE,
  eyeShut: `${EYE}M4 20 20 4`,
  globe: 'M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0h18m-9-9c-5 5-5 13 0 18 5-5 5-13 0-18',
};

type LineIconName = keyof typeof PATHS;

function LineIcon({ name }: { readonly name: LineIconName }): ReactNode {
  return (
    <svg className="line-icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props extends BoundInput {
  readonly label: string;
  readonly placeholder: string;
  /** Shown until there is an error. */
  readonly hint?: string;
  readonly takesFocus?: boolean;
  /** `username` is the phone number. */
  readonly autoComplete: 'username' | 'current-password' | 'new-password' | 'one-time-code';
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

export function CredentialInput(props: Props): ReactNode {
  const { label, hint, error, takesFocus, onChange, ...input } = props;
  const say = useSay();
  const id = useId();
  const [revealed, setRevealed] = useState(false);
  const isPassword = input.autoComplete.endsWith('password');
  const plainType = input.autoComplete === 'username' ? 'tel' : 'text';
  return (
    <div className="credential">
      <label htmlFor={id}>{label}</label>
      <div className="credential-box">
        <LineIcon name={isPassword ? 'lock' : 'phone'} />
        <input
          {...input}
          id={id}
          ref={takesFocus ? focus : undefined}
          type={isPassword && !revealed ? 'password' : plainType}
          required
          autoCapitalize="none"
          spellCheck={false}
          aria-invalid={error !== undefined}
          aria-describedby={`${id}-error`}
          onChange={({ target }) => onChange(target.value)}
        />
        {isPassword && (
          <button
            type="button"
            aria-label={say(['显示明文', 'Show characters'])}
            aria-pressed={revealed}
            onClick={() => setRevealed(!revealed)}
          >
            <LineIcon name={revealed ? 'eye' : 'eyeShut'} />
          </button>
        )}
      </div>
      <p id={`${id}-error`} aria-live="polite" className={error ? undefined : 'hint'}>
        {error ?? hint}
      </p>
    </div>
  );
}

export function LanguageSwitch(): ReactNode {
  const other = useSettings().language === 'zh' ? 'en' : 'zh';
  const change = (): void => {
    changeSettings({ language: other });
    saveSettings(['language']);
  };
  return (
    <button type="button" className="button entry-language" lang={other} onClick={change}>
      <LineIcon name="globe" />
      {other === 'en' ? 'English' : '中文'}
    </button>
  );
}
