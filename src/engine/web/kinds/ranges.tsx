// The range filters of numbers, money, dates and moments. Few lists have one, so they load on demand.
import { Box } from '@mui/material';
import type { ComponentProps, ReactElement } from 'react';
import { MAX_DATE } from '@/config';
import type { Field, MoneyField, NumberField } from '../../core/fields';
import { isDate } from '../../core/formats';
import type { Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import { NumberInput } from '../widgets/NumberInput';
import { TextBox, type ControlProps } from '../widgets/TextBox';
import { asText, type FilterProps } from './renderer';

interface RangeProps extends FilterProps<Field> {
  /** The least that an end needs. Where two do not fit, the second goes below. */
  readonly endWidth?: number;
  readonly end: (
    control: ControlProps,
    value: string,
    onChange: (value: string) => void,
  ) => ReactElement;
}

/** A filter with a lower and an upper end. */
function Range({
  control,
  name,
  field,
  filters,
  onChange,
  end,
  endWidth = 0,
}: RangeProps): ReactElement {
  const say = useSay();
  // An address may ask for one value, which is a range with equal ends.
  const ends: Values = { [`${name}From`]: filters[name], [`${name}To`]: filters[name], ...filters };
  const endAt = (key: string, id: string, word: string): ReactElement =>
    end(
      { id, placeholder: word, label: `${say(field.label)} ${word}` },
      asText(ends[key]),
      (value) => onChange({ ...ends, [name]: null, [key]: value }),
    );
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        flexWrap: 'wrap',
        gap: 0.5,
        minWidth: 0,
        '& > div': { flex: `1 1 ${endWidth}px`, width: 0 },
      }}
    >
      {endAt(`${name}From`, control.id, say(['从', 'From']))}–
      {endAt(`${name}To`, `${control.id}-to`, say(['到', 'To']))}
    </Box>
  );
}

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

export function AmountFilter(props: FilterProps<Amount>): ReactElement {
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

/** The browser draws an empty date's pattern as dark as a value. */
export function dateAttributes(value: string, max: string = MAX_DATE): ComponentProps<'input'> {
  return { max, style: { opacity: value ? undefined : 0.7 } };
}

/** From one day to another. */
export function DayFilter(props: FilterProps<Field>): ReactElement {
  return (
    <Range
      {...props}
      endWidth={136}
      end={(control, value, onChange) => (
        <TextBox
          type="date"
          control={control}
          // A year being typed passes through 0002 and 0020.
          onChange={({ target }) => onChange(isDate(target.value) ? target.value : '')}
          input={dateAttributes(value)}
        />
      )}
    />
  );
}
