import type { ComponentProps, ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '@/engine/web/i18n/say';

const CAPS: Readonly<Partial<Record<string, Label>>> = {
  Space: ['空格', 'Space'],
  Backspace: ['⌫', '⌫'],
  PageUp: ['[', '['],
  PageDown: [']', ']'],
};

export function KeyCap({ name }: { readonly name: string }): ReactNode {
  return <kbd aria-hidden>{useSay()(CAPS[name] ?? [name, name])}</kbd>;
}

interface KeyButtonProps extends ComponentProps<'button'> {
  readonly label: Label;
  readonly shortcut?: string;
}

/** A button that shows the key which does the same. */
export function KeyButton({ label, shortcut, ...button }: KeyButtonProps): ReactNode {
  return (
    <button type="button" className="exam-toggle" aria-keyshortcuts={shortcut} {...button}>
      {useSay()(label)}
      {shortcut && <KeyCap name={shortcut} />}
    </button>
  );
}

/** `since` is when the button was pressed. */
interface StepKeysProps {
  readonly onMove: (direction: 1 | -1, since: number) => void;
  readonly onSave: (since: number) => void;
}

/** The buttons that lead from one child to the next. */
export function StepKeys({ onMove, onSave }: StepKeysProps): ReactNode {
  return (
    <>
      <KeyButton
        shortcut="PageUp"
        label={['上一位', 'Previous']}
        onClick={({ timeStamp }) => onMove(-1, timeStamp)}
      />
      <KeyButton
        shortcut="PageDown"
        label={['下一位', 'Next']}
        onClick={({ timeStamp }) => onMove(1, timeStamp)}
      />
      <KeyButton
        shortcut="Enter"
        data-primary
        label={['保存并下一位', 'Save and next']}
        onClick={({ timeStamp }) => onSave(timeStamp)}
      />
    </>
  );
}
