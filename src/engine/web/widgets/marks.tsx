// Small marks that stand in a line of text or a table cell.
import { Box, Chip, Typography, type TypographyProps } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Label, Tone } from '@/config';
import { useSay } from '../i18n/say';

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

/** A choice as a chip in its tone. Unlike `FieldValue`, it brings no input's code with it. */
export function ChoiceChip({ choice }: { choice?: { label: Label; tone?: Tone } }): ReactNode {
  const say = useSay();
  return choice && <ToneChip tone={choice.tone ?? 'neutral'}>{say(choice.label)}</ToneChip>;
}

/** Small grey text. */
export function Hint(props: TypographyProps): ReactElement {
  return <Typography variant="body2" color="textSecondary" {...props} />;
}

/** A dot of colour before a text. */
export function Swatch({ colour }: { readonly colour: string | undefined }): ReactElement {
  return (
    <Box
      component="span"
      sx={{ display: 'inline-block', width: 10, height: 10, mr: 1, borderRadius: '50%' }}
      style={{ background: colour }}
    />
  );
}
