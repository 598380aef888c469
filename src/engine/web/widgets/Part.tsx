import { Box, Paper, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import { useId, type ReactElement, type ReactNode } from 'react';
import type { Label } from '@/config';
import { useSay } from '../i18n/say';
import { Awaited } from './Placeholder';

/** One titled card of a page. */
export function Part({
  title,
  children,
}: {
  readonly title: Label;
  readonly children: ReactNode;
}): ReactElement {
  const say = useSay();
  const id = useId();
  return (
    <Paper
      component="section"
      aria-labelledby={id}
      sx={{ p: { xs: 1.5, sm: 2.5 }, typography: 'body2' }}
    >
      <Typography id={id} variant="h3" component="h2" sx={{ mb: 1.5 }}>
        {say(title)}
      </Typography>
      {children}
    </Paper>
  );
}

/** Stands in for the cards of an answer that is on its way, or has failed. */
export function AwaitedCard({ query }: { readonly query: UseQueryResult }): ReactElement {
  return (
    <Paper>
      <Awaited query={query} />
    </Paper>
  );
}

interface PairsProps {
  readonly pairs: readonly (readonly [term: string, value: ReactNode])[];
  readonly termWidth?: string;
}

export function Pairs({ pairs, termWidth = '8em' }: PairsProps): ReactElement {
  return (
    <Box
      component="dl"
      sx={{
        m: 0,
        overflowWrap: 'anywhere',
        '& > div': { display: 'flex', gap: 2, py: 0.75 },
        '& > div + div': { borderTop: 1, borderColor: 'divider' },
        '& dt': { flex: `0 0 ${termWidth}`, color: 'text.secondary' },
        '& dd': { m: 0, minWidth: 0, whiteSpace: 'pre-wrap' },
      }}
    >
      {pairs.map(([term, value], index) => (
        <div key={index}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </Box>
  );
}
