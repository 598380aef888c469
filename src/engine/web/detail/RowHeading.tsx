import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Hint } from '../widgets/marks';

interface RowHeadingProps {
  readonly name: string;
  readonly tags?: ReactNode;
  readonly hint: string;
  readonly buttons: ReactNode;
  /** Notices, each on a line of its own. */
  readonly children: ReactNode;
}

/** The heading of a `RowScreen`. */
export function RowHeading({ name, tags, hint, buttons, children }: RowHeadingProps): ReactElement {
  const wrapping = { display: 'flex', flexWrap: 'wrap' };
  return (
    <Box sx={{ ...wrapping, alignItems: 'center', gap: 1.5, px: { xs: 1.5, sm: 2.5 }, py: 2 }}>
      <Typography variant="h2" sx={{ overflowWrap: 'anywhere' }}>
        {name}
      </Typography>
      {tags && <div>{tags}</div>}
      <Hint sx={{ mr: 'auto' }}>{hint}</Hint>
      <Box sx={{ ...wrapping, gap: 1 }}>{buttons}</Box>
      {children}
    </Box>
  );
}
