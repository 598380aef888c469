import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import { UTC_OFFSET } from '../../../config/constants';
import type { MomentField } from '../../core/fields';
import { CalendarBox, DayFilter } from './date';
import { asText, type InputProps, type Renderer } from './renderer';

/** What was typed stays as it is, since a year passes through 0002 and 0020 on its way. */
function onTheClock(moment: string): string {
  return moment.endsWith('Z')
    ? formatTime(moment).replace(' ', 'T')
    : moment.replace(UTC_OFFSET, '');
}

function MomentInput({ control, value, onChange }: InputProps<MomentField>): ReactElement {
  return (
    <CalendarBox
      type="datetime-local"
      control={control}
      value={onTheClock(asText(value))}
      onChange={(typed) => onChange(typed && typed + UTC_OFFSET)}
      max="2999-12-31T23:59"
    />
  );
}

export const moment: Renderer<MomentField> = {
  Input: MomentInput,
  Filter: DayFilter,
  text: ({ value }) => formatTime(asText(value)),
};
