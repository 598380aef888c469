import { useId, useState, type ReactNode } from 'react';
import { useSay } from '../i18n/say';
import { LineIcon } from './LineIcon';
import type { BoundInput } from './useCredentialForm';
import './credentialForm.css';

interface Props extends BoundInput {
  readonly label: string;
  readonly placeholder: string;
  /** Shown until there is an error. */
  readonly hint?: string;
  /** `username` is the phone number; the others are passwords. */
  readonly autoComplete: 'username' | 'current-password' | 'new-password';
}

export function CredentialInput({ label, hint, error, onChange, ...input }: Props): ReactNode {
  const say = useSay();
  const id = useId();
  const [revealed, setRevealed] = useState(false);
  const isPassword = input.autoComplete !== 'username';
  const passwordType = revealed ? 'text' : 'password';
  return (
    <div className="credential">
      <label htmlFor={id}>{label}</label>
      <div className="credential-box">
        <LineIcon name={isPassword ? 'lock' : 'phone'} />
        <input
          {...input}
          id={id}
          type={isPassword ? passwordType : 'tel'}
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
