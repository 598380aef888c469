import type { SyntheticEvent } from 'react';

/** Stands for what is typed only in part. The browser calls that empty, and it would be lost. */
const UNFINISHED = '…';

interface CalendarInput {
  readonly value: string;
  readonly onChange: (event: SyntheticEvent) => void;
  readonly onKeyUp: (event: SyntheticEvent) => void;
}

/** Props for the browser's date or time input, by which a half-typed one fails validation. */
export function calendarInput(value: string, onChange: (typed: string) => void): CalendarInput {
  const report = ({ target }: SyntheticEvent): void => {
    const input = target as HTMLInputElement;
    const typed = input.validity.badInput ? UNFINISHED : input.value;
    if (typed !== value) {
      onChange(typed);
    }
  };
  // There is no change event between one unfinished state and another.
  return { value: value === UNFINISHED ? '' : value, onChange: report, onKeyUp: report };
}
