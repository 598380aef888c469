import type { ComponentProps, ReactNode } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';

const CAPS: Readonly<Partial<Record<string, Label>>> = {
  Space: ['空格', 'Space'],
  Backspace: ['⌫', '⌫'],
  PageUp: ['[', '['],
  PageDown: [']', ']'],
};

export function KeyCap({ name }: { readonly name: string }): ReactNode {
  return <kbd aria-hidden>{useSay()(CAPS[name] ?? [name, name])}</kbd>;
}

interface Props extends ComponentProps<'button'> {
  readonly label: Label;
  readonly shortcut?: string;
}

/** A button that shows the key which does the same. */
export function KeyButton({ label, shortcut, ...button }: Props): ReactNode {
  return (
    <button type="button" className="exam-toggle" aria-keyshortcuts={shortcut} {...button}>
      {useSay()(label)}
      {shortcut && <KeyCap name={shortcut} />}
    </button>
  );
}
