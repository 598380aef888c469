import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import type { Field } from '../../manifest/fields';
import type { ControlProps } from '../../widgets/control';
import { asText, type FilterProps } from './renderer';

interface RangeProps extends FilterProps<Field> {
  readonly end: (
    control: ControlProps,
    value: string,
    onChange: (value: string) => void,
  ) => ReactElement;
}

/** A filter with a lower and an upper end. */
export function Range({ control, name, field, filters, onChange, end }: RangeProps): ReactElement {
  const say = useSay();
  const endAt = (key: string, id: string, word: string): ReactElement =>
    end(
      { id, placeholder: word, label: `${say(field.label)} ${word}` },
      asText(filters[key]),
      (value) => onChange({ [key]: value }),
    );
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, minWidth: 0 }}>
      {endAt(`${name}From`, control.id, say(['从', 'From']))}–
      {endAt(`${name}To`, `${control.id}-to`, say(['到', 'To']))}
    </Box>
  );
}
