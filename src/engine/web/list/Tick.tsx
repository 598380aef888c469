import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';

interface TickProps {
  readonly label: Label;
  readonly checked: boolean;
  /** Some of what it stands for is ticked. */
  readonly mixed?: boolean;
  readonly disabled?: boolean;
  readonly onChange: (checked: boolean) => void;
}

/** The box that selects a row, or all of them. The label around it widens the place to click. */
export function Tick({ label, mixed = false, onChange, ...input }: TickProps): ReactElement {
  return (
    <label>
      <input
        type="checkbox"
        aria-label={useSay()(label)}
        ref={(box) => {
          if (box) {
            box.indeterminate = mixed;
          }
        }}
        onChange={({ target }) => onChange(target.checked)}
        {...input}
      />
    </label>
  );
}
