import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import type { Field } from '../../core/fields';
import type { Values } from '../../core/resource';
import { useSay } from '../i18n/say';
import type { ControlProps } from '../widgets/control';
import { asText, type FilterProps } from './renderer';

interface RangeProps extends FilterProps<Field> {
  /** The least that an end needs. Where two do not fit, the second goes below. */
  readonly endWidth?: number;
  readonly end: (
    control: ControlProps,
    value: string,
    onChange: (value: string) => void,
  ) => ReactElement;
}

/** A filter with a lower and an upper end. */
export function Range({
  control,
  name,
  field,
  filters,
  onChange,
  end,
  endWidth = 0,
}: RangeProps): ReactElement {
  const say = useSay();
  // An address may ask for one value, which is a range with equal ends.
  const ends: Values = { [`${name}From`]: filters[name], [`${name}To`]: filters[name], ...filters };
  const endAt = (key: string, id: string, word: string): ReactElement =>
    end(
      { id, placeholder: word, label: `${say(field.label)} ${word}` },
      asText(ends[key]),
      (value) => onChange({ ...ends, [name]: null, [key]: value }),
    );
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        flexWrap: 'wrap',
        gap: 0.5,
        minWidth: 0,
        '& > div': { flex: `1 1 ${endWidth}px`, width: 0 },
      }}
    >
      {endAt(`${name}From`, control.id, say(['从', 'From']))}–
      {endAt(`${name}To`, `${control.id}-to`, say(['到', 'To']))}
    </Box>
  );
}
