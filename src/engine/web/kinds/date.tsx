import type { ComponentProps, ReactElement } from 'react';
import { MAX_DATE } from '../../../config/constants';
import type { DateField, Field } from '../../core/fields';
import { isDate } from '../../core/formats';
import { calendarInput } from '../widgets/calendarInput';
import type { ControlProps } from '../widgets/control';
import { TextBox } from '../widgets/TextBox';
import { Range } from './Range';
import { asText, type FilterProps, type InputProps, type Renderer } from './renderer';

/** The browser draws an empty date's pattern as dark as a value. */
function inputFor(value: string, max: string = MAX_DATE): ComponentProps<'input'> {
  return { max, style: { opacity: value ? undefined : 0.7 } };
}

interface CalendarBoxProps {
  readonly type: 'date' | 'datetime-local';
  readonly control: ControlProps;
  readonly max?: string;
  readonly value: string;
  readonly onChange: (typed: string) => void;
}

export function CalendarBox({ max, value, onChange, ...box }: CalendarBoxProps): ReactElement {
  const { onKeyUp, ...typed } = calendarInput(value, onChange);
  return <TextBox {...box} {...typed} input={{ ...inputFor(value, max), onKeyUp }} />;
}

function DateInput({ control, value, onChange }: InputProps<DateField>): ReactElement {
  return <CalendarBox type="date" control={control} value={asText(value)} onChange={onChange} />;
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
