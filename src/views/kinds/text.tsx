import type { ReactElement } from 'react';
import type { TextField } from '../../manifest/fields';
import type { FormatName } from '../../manifest/formats';
import { SearchBox } from '../../widgets/SearchBox';
import { TextBox } from '../../widgets/TextBox';
import { asText, ENTER, type FilterProps, type InputProps, type Renderer } from './renderer';

/** The keyboard that a phone shows. */
const KEYBOARDS: Partial<Record<FormatName, 'tel' | 'numeric' | 'url'>> = {
  phone: 'tel',
  telephone: 'tel',
  digits: 'numeric',
  link: 'url',
};

function TextInput({ control, field, value, onChange }: InputProps<TextField>): ReactElement {
  return (
    <TextBox
      control={control}
      value={asText(value)}
      onChange={(event) => onChange(event.target.value)}
      input={{ inputMode: field.format && KEYBOARDS[field.format] }}
      {...(field.kind === 'longText' && { multiline: true, minRows: 3, maxRows: 12 })}
    />
  );
}

function TextFilter({ control, name, filters, onChange }: FilterProps<TextField>): ReactElement {
  return (
    <SearchBox
      control={control}
      current={asText(filters[name])}
      onSearch={(found) => onChange({ [name]: found })}
    />
  );
}

export const text: Renderer<TextField> = {
  Input: TextInput,
  Filter: TextFilter,
  text: ({ value }) => asText(value),
  prompt: ENTER,
};

export const longText: Renderer<TextField> = { ...text, wide: true };
