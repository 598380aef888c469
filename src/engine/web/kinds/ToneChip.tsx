import Chip from '@mui/material/Chip';
import type { ReactElement } from 'react';
import type { Tone } from '../../../config/enumerations';

interface ToneChipProps {
  readonly tone: Tone;
  readonly children: string;
}

export function ToneChip({ tone, children }: ToneChipProps): ReactElement {
  return (
    <Chip
      component="span"
      label={children}
      color={tone === 'neutral' ? 'default' : tone}
      sx={{ '&:not(:last-child)': { mr: 0.5 } }}
    />
  );
}
