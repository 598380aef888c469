import { useId, type ComponentProps, type ReactNode } from 'react';
import type { Label } from '@/config';
import type { BoundInput } from '@/engine/web/entry/useCredentialForm';
import { useSay } from '@/engine/web/i18n/say';

interface Props
  extends BoundInput, Pick<ComponentProps<'input'>, 'inputMode' | 'required' | 'type'> {
  readonly label: Label;
  readonly hint: Label;
}

/** An input of `useCredentialForm`, with its hint or its problem below it. */
export function ParentInput({ label, hint, error, onChange, ...input }: Props): ReactNode {
  const say = useSay();
  const id = useId();
  return (
    <div className="parent-input">
      <label htmlFor={id}>{say(label)}</label>
      <input
        {...input}
        id={id}
        autoComplete="off"
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-hint`}
        onChange={({ target }) => onChange(target.value)}
      />
      <p id={`${id}-hint`} aria-live="polite">
        {error ?? say(hint)}
      </p>
    </div>
  );
}
