// The range filters of numbers, money, dates and moments. Few lists have one, so they load on demand.
import { Box, FormHelperText } from '@mui/material';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { MAX_DATE, type Label } from '@/config';
import type { Field } from '../../core/fields';
import { isDate } from '../../core/formats';
import { parseField } from '../../core/parse';
import type { Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import { NumberInput, type Amount } from '../widgets/NumberInput';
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
        alignItems: 'baseline',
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

interface BoundProps {
  readonly control: ControlProps;
  readonly field: Amount;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** One end of a range of amounts. What is no such amount stays in the box, and filters nothing. */
function Bound({ control, field, value, onChange }: BoundProps): ReactElement {
  const say = useSay();
  const [refused, setRefused] = useState<{ typed: string; problem: Label }>();
  const describedBy = refused && `${control.id}-problem`;
  // A bound may lie outside what the field allows.
  const unbounded = { ...field, required: false, min: undefined, max: undefined };
  return (
    <div>
      <NumberInput
        control={{ ...control, invalid: refused !== undefined, describedBy }}
        field={field}
        value={refused?.typed ?? value}
        onChange={(amount) => {
          const { problem } = parseField(unbounded, amount);
          setRefused(problem && { typed: String(amount), problem });
          onChange(problem ? '' : String(amount));
        }}
      />
      {refused && (
        <FormHelperText id={describedBy} error>
          {say(refused.problem)}
        </FormHelperText>
      )}
    </div>
  );
}

export function AmountFilter(props: FilterProps<Amount>): ReactElement {
  return (
    <Range
      {...props}
      end={(control, value, onChange) => (
        <Bound control={control} field={props.field} value={value} onChange={onChange} />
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
