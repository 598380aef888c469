import type { ComponentProps, ReactElement, SyntheticEvent } from 'react';
import { MAX_DATE } from '../../config/constants';
import type { DateField, Field } from '../../manifest/fields';
import { isDate } from '../../manifest/formats';
import type { ControlProps } from '../../widgets/control';
import { TextBox } from '../../widgets/TextBox';
import { Range } from './Range';
import { asText, type FilterProps, type InputProps, type Renderer } from './renderer';

/** The browser draws an empty date's pattern as dark as a value. */
function inputFor(value: string, max: string = MAX_DATE): ComponentProps<'input'> {
  return { max, style: { opacity: value ? undefined : 0.7 } };
}

/** Stands for what is typed only in part. The browser calls that empty, and it would be lost. */
const UNFINISHED = '…';

interface CalendarBoxProps {
  readonly type: 'date' | 'datetime-local';
  readonly control: ControlProps;
  readonly max?: string;
  readonly value: string;
  readonly onChange: (typed: string) => void;
}

export function CalendarBox({ max, value, onChange, ...box }: CalendarBoxProps): ReactElement {
  const report = ({ target }: SyntheticEvent): void => {
    const input = target as HTMLInputElement;
    const typed = input.validity.badInput ? UNFINISHED : input.value;
    if (typed !== value) {
      onChange(typed);
    }
  };
  return (
    <TextBox
      {...box}
      value={value === UNFINISHED ? '' : value}
      onChange={report}
      // There is no change event between one unfinished state and another.
      input={{ ...inputFor(value, max), onKeyUp: report }}
    />
  );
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
