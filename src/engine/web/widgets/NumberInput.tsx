import { useState, type ReactElement } from 'react';
import { DECIMALS } from '../../../config/constants';
import type { ControlProps } from './control';
import { limitNumber, type NumberLimits } from './limitNumber';
import { TextBox } from './TextBox';

interface NumberInputProps extends Partial<NumberLimits> {
  readonly control: ControlProps;
  /** Decimal text, so that money stays exact. Empty for no number. */
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Shown before the number. */
  readonly unit?: string;
}

/** What stands for a number while it is typed: `1.` is 1, and a lone sign is nothing yet. */
function numberIn(draft: string): string {
  return /\d/.test(draft) ? draft.replace(/\.$/, '') : '';
}

export function NumberInput(props: NumberInputProps): ReactElement {
  const { control, value, onChange, unit, decimals = DECIMALS.default, min, max } = props;
  // The text as typed, until the box is left: `1.0` must not collapse to `1` on its way to `1.05`.
  const [draft, setDraft] = useState<string>();
  const accept = (typed: string): void => {
    const limited = limitNumber(typed, { decimals, min, max });
    setDraft(limited);
    onChange(numberIn(limited));
  };
  const leave = (): void => {
    setDraft(undefined);
    control.onBlur?.();
  };
  return (
    <TextBox
      control={{ ...control, onBlur: leave }}
      value={draft ?? value}
      onChange={({ target, nativeEvent }) =>
        nativeEvent instanceof InputEvent && nativeEvent.isComposing
          ? setDraft(target.value)
          : accept(target.value)
      }
      frame={{ startAdornment: unit, sx: { gap: unit && 0.5 } }}
      input={{
        inputMode: decimals === 0 ? 'numeric' : 'decimal',
        onCompositionEnd: (event) => accept(event.currentTarget.value),
      }}
    />
  );
}
