import type { ComponentProps, ReactElement } from 'react';
import type { DateField, Field } from '../../manifest/fields';
import { isDate } from '../../manifest/formats';
import { TextBox } from '../../widgets/TextBox';
import { Range } from './Range';
import { asText, type FilterProps, type InputProps, type Renderer } from './renderer';

/** The browser draws an empty date's pattern as dark as a value. */
function inputFor(value: string): ComponentProps<'input'> {
  // Without a maximum, the browser's year takes six digits.
  return { max: '9999-12-31', style: { opacity: value ? undefined : 0.7 } };
}

function DateInput({ control, value, onChange }: InputProps<DateField>): ReactElement {
  return (
    <TextBox
      type="date"
      control={control}
      value={asText(value)}
      onChange={(event) => onChange(event.target.value)}
      input={inputFor(asText(value))}
    />
  );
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
          input={inputFor(value)}
        />
      )}
    />
  );
}

export const date: Renderer<DateField> = {
  Input: DateInput,
  Filter: DayFilter,
  text: ({ value }) => asText(value),
};
