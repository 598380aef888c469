import { useState, type ReactElement } from 'react';
import { DECIMALS } from '@/config';
import { TextBox, type ControlProps } from './TextBox';

export interface NumberLimits {
  readonly decimals: number;
  /** Only decides whether a minus sign can be typed: 1 is on the way to a minimum of 10. */
  readonly min?: number;
  /** A larger number becomes this one. */
  readonly max?: number;
}

/** What is left of typed or pasted text in a number box. */
export function limitNumber(typed: string, { decimals, min = -1, max }: NumberLimits): string {
  // Chinese input methods type full-width digits, and 。 for the point.
  const plain = typed.normalize('NFKC').replaceAll('。', '.').trim();
  const sign = plain.startsWith('-') && min < 0 ? '-' : '';
  const [whole = '', fraction] = plain.replace(/[^\d.]/g, '').split('.');
  const digits = whole.replace(/^0+(?=\d)/, '');
  // The point stays even where no decimals may follow it, or typing 1.5 would give 15.
  const text =
    fraction === undefined
      ? sign + digits
      : `${sign}${digits || 0}.${fraction.slice(0, Math.min(decimals, DECIMALS.max))}`;
  return max !== undefined && Number(text) > max ? String(max) : text;
}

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
