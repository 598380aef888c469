import type { ReactElement } from 'react';
import type { MoneyField, NumberField } from '../../core/fields';
import { NumberInput } from '../widgets/NumberInput';
import { Range } from './Range';
import { asText, ENTER, type FilterProps, type InputProps, type Renderer } from './renderer';

type Amount = NumberField | MoneyField;

function limitsOf(field: Amount): { decimals?: number; min?: number; max?: number; unit?: string } {
  const { min, max } = field;
  return field.kind === 'money' ? { min, max, unit: '¥' } : { min, max, decimals: field.decimals };
}

function AmountInput({ control, field, value, onChange }: InputProps<Amount>): ReactElement {
  return (
    <NumberInput
      control={control}
      value={asText(value)}
      onChange={(typed) => onChange(typed && field.kind === 'number' ? Number(typed) : typed)}
      {...limitsOf(field)}
    />
  );
}

function AmountFilter(props: FilterProps<Amount>): ReactElement {
  return (
    <Range
      {...props}
      end={(control, value, onChange) => (
        <NumberInput
          control={control}
          value={value}
          onChange={onChange}
          {...limitsOf(props.field)}
        />
      )}
    />
  );
}

export const number: Renderer<Amount> = {
  Input: AmountInput,
  Filter: AmountFilter,
  text: ({ value }) => asText(value),
  prompt: ENTER,
  numeric: true,
};

export const money: Renderer<Amount> = { ...number, Display: ({ value }) => `¥${asText(value)}` };
