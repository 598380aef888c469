import type { ReactNode } from 'react';
import { KeyButton } from './KeyButton';

/** `since` is when the button was pressed. */
interface Props {
  readonly onMove: (direction: 1 | -1, since: number) => void;
  readonly onSave: (since: number) => void;
}

/** The buttons that lead from one child to the next. */
export function StepKeys({ onMove, onSave }: Props): ReactNode {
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
