import type { ReactElement } from 'react';
import type { MoneyField, NumberField } from '../../core/fields';
import { NumberInput } from '../widgets/NumberInput';
import { Range } from './Range';
import { asText, type FilterProps, type Renderer } from './renderer';

export type Amount = NumberField | MoneyField;

export function numberLimits(field: Amount): {
  decimals?: number;
  min?: number;
  max?: number;
  unit?: string;
} {
  const { min, max } = field;
  return field.kind === 'money' ? { min, max, unit: '¥' } : { min, max, decimals: field.decimals };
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
          {...numberLimits(props.field)}
        />
      )}
    />
  );
}

export const number: Renderer<Amount> = {
  Filter: AmountFilter,
  text: ({ value }) => asText(value),
  numeric: true,
};

export const money: Renderer<Amount> = { ...number, Display: ({ value }) => `¥${asText(value)}` };
