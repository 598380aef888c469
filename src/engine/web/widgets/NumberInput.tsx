import { useState, type ReactElement } from 'react';
import type { MoneyField, NumberField } from '../../core/fields';
import { TextBox, type ControlProps } from './TextBox';

export type Amount = NumberField | MoneyField;

const WRITTEN_NUMBER =
  /^[¥￥]?\s*(?:\+|(-))?(?=\.?\d)([1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(\d*))?元?$/;

/**
 * The value that typed text stands for: decimal text for money, so that it stays exact. Nothing is
 * rounded, capped or left out. Text that is no number stays as it is, for validation to refuse.
 */
export function readAmount(typed: string, { kind }: Pick<Amount, 'kind'>): number | string {
  const plain = typed
    // Chinese input methods type full-width digits. NFKC of the whole would also make 102 of 10².
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace('。', '.')
    .replace('−', '-')
    .replace(/\p{Cf}/gu, '')
    .trim();
  const [, sign = '', whole, fraction] = WRITTEN_NUMBER.exec(plain) ?? [];
  if (whole === undefined) {
    return plain && typed;
  }
  const decimal = `${sign}${whole.replaceAll(',', '') || 0}${fraction ? `.${fraction}` : ''}`;
  return kind === 'money' ? decimal : Number(decimal);
}

interface NumberInputProps {
  readonly control: ControlProps;
  readonly field: Amount;
  /** Empty for no number. */
  readonly value: string;
  readonly onChange: (value: number | string) => void;
}

export function NumberInput({ control, field, value, onChange }: NumberInputProps): ReactElement {
  // The text as typed, until the box is left: `1.0` must not collapse to `1` on its way to `1.05`.
  const [draft, setDraft] = useState<string>();
  const leave = (): void => {
    setDraft(undefined);
    control.onBlur?.();
  };
  const unit = field.kind === 'money' ? '¥' : undefined;
  return (
    <TextBox
      control={{ ...control, onBlur: leave }}
      value={draft ?? value}
      onChange={({ target }) => {
        setDraft(target.value);
        onChange(readAmount(target.value, field));
      }}
      frame={{ startAdornment: unit, sx: { gap: unit && 0.5 } }}
      input={{ inputMode: field.kind === 'number' && field.decimals === 0 ? 'numeric' : 'decimal' }}
    />
  );
}
