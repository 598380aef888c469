import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../../../engine/web/i18n/say';
import { formulasOf, type Layout } from './layouts';
import { REVIEW_NOTES } from './wording';

interface NotesProps {
  readonly layout: Layout;
  readonly approvedOnly: boolean | undefined;
}

const READING: Label = [
  '比率下方是分子和分母，▼ 表示未达标，— 表示分母为零。',
  'Under each rate are its numerator and denominator. ▼ is below target, and — has a denominator of zero.',
];

/** How the figures are made. */
export function Notes({ layout, approvedOnly }: NotesProps): ReactElement {
  const say = useSay();
  const formulas = formulasOf(layout);
  const notes = [
    REVIEW_NOTES[approvedOnly ? 'approved' : 'all'],
    ...layout.notes,
    ...(formulas.length > 0 ? [READING] : []),
  ];
  const list = (labels: readonly Label[]): ReactElement => (
    <Box component="ul" sx={{ flex: '1 1 360px', m: 0, pl: 2.5, '&:empty': { display: 'none' } }}>
      {labels.map((label) => (
        <li key={label[0]}>{say(label)}</li>
      ))}
    </Box>
  );
  return (
    <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
      <Typography variant="subtitle1" component="h2" gutterBottom>
        {say(['统计口径', 'How the figures are made'])}
      </Typography>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          columnGap: 3,
          color: 'text.secondary',
          lineHeight: 1.8,
        }}
      >
        {list(formulas)}
        {list(notes)}
      </Box>
    </Paper>
  );
}
