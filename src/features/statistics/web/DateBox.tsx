import { useState, type ReactElement } from 'react';
import { MAX_DATE } from '../../../config/constants';
import { isDate } from '../../../engine/core/formats';
import type { ControlProps } from '../../../engine/web/widgets/control';
import { TextBox } from '../../../engine/web/widgets/TextBox';

interface DateBoxProps {
  readonly control: ControlProps;
  readonly value: string | undefined;
  readonly onChange: (value: string | undefined) => void;
}

/** Follows its value, and reports only whole dates: a year being typed passes through 0002 and 0020. */
export function DateBox({ control, value = '', onChange }: DateBoxProps): ReactElement {
  const [draft, setDraft] = useState({ of: value, text: value });
  if (draft.of !== value) {
    setDraft({ of: value, text: value });
  }
  return (
    <TextBox
      type="date"
      control={control}
      value={draft.text}
      onChange={({ target: { value: text } }) => {
        setDraft({ of: value, text });
        if (text !== value && (text === '' || isDate(text))) {
          onChange(text || undefined);
        }
      }}
      input={{ max: MAX_DATE, style: { opacity: draft.text ? undefined : 0.7 } }}
    />
  );
}
