import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import type { ChoiceField } from '../../core/fields';
import { useSay } from '../i18n/say';
import { Swatch } from '../widgets/Swatch';
import { choice } from './choice';
import { asText, type Cell, type InputProps, type Renderer } from './renderer';

const swatches = {
  py: 0.75,
  '& input': {
    appearance: 'none',
    width: 24,
    height: 24,
    m: 0,
    mr: 1.5,
    verticalAlign: 'middle',
    borderRadius: '50%',
    bgcolor: 'currentColor',
    cursor: 'pointer',
    outlineOffset: 4,
  },
  '& input:checked': { boxShadow: '0 0 0 2px white, 0 0 0 4px currentColor' },
};

function ColourInput({ control, field, value, onChange }: InputProps<ChoiceField>): ReactElement {
  const say = useSay();
  return (
    <Box role="radiogroup" id={control.id} aria-label={say(field.label)} sx={swatches}>
      {field.choices.map((one) => (
        <input
          key={one.value}
          type="radio"
          name={control.id}
          aria-label={say(one.label)}
          disabled={control.disabled}
          checked={one.value === value}
          onChange={() => onChange(one.value)}
          style={{ color: asText(one.value) }}
        />
      ))}
    </Box>
  );
}

function ColourName(cell: Cell<ChoiceField>): ReactElement {
  const say = useSay();
  return (
    <>
      <Swatch colour={asText(cell.value)} />
      {choice.text(cell, say)}
    </>
  );
}

export const colour: Renderer<ChoiceField> = { ...choice, Input: ColourInput, Display: ColourName };
