import type { ComponentProps, ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import { MAX_DATE } from '../../../config/constants';
import type { DateField, Field } from '../../core/fields';
import { isDate } from '../../core/formats';
import { TextBox } from '../widgets/TextBox';
import { Range } from './Range';
import { asText, type FilterProps, type Renderer } from './renderer';

/** The browser draws an empty date's pattern as dark as a value. */
export function dateAttributes(value: string, max: string = MAX_DATE): ComponentProps<'input'> {
  return { max, style: { opacity: value ? undefined : 0.7 } };
}

/** From one day to another. */
function DayFilter(props: FilterProps<Field>): ReactElement {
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

export const date: Renderer<DateField> = {
  Filter: DayFilter,
  text: ({ value }) => asText(value),
};

export const moment: Renderer<Field> = {
  Filter: DayFilter,
  text: ({ value }) => formatTime(asText(value)),
};
