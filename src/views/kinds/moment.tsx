import type { ReactElement } from 'react';
import { UTC_OFFSET } from '../../config/constants';
import { formatTime } from '../../i18n/time';
import type { MomentField } from '../../manifest/fields';
import { TextBox } from '../../widgets/TextBox';
import { DayFilter } from './date';
import { asText, type InputProps, type Renderer } from './renderer';

/** What was typed stays as it is, since a year passes through 0002 and 0020 on its way. */
function onTheClock(moment: string): string {
  return moment.endsWith('Z') ? formatTime(moment).replace(' ', 'T') : moment.slice(0, 16);
}

function MomentInput({ control, value, onChange }: InputProps<MomentField>): ReactElement {
  return (
    <TextBox
      type="datetime-local"
      control={control}
      value={onTheClock(asText(value))}
      onChange={({ target }) => onChange(target.value && target.value + UTC_OFFSET)}
      input={{ max: '2999-12-31T23:59', style: { opacity: value ? undefined : 0.7 } }}
    />
  );
}

export const moment: Renderer<MomentField> = {
  Input: MomentInput,
  Filter: DayFilter,
  text: ({ value }) => formatTime(asText(value)),
};
