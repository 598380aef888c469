import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';

const tiles = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr 1fr', sm: 'repeat(4, 1fr)' },
  gap: 1.5,
  m: 0,
  '& > div': { px: 2, py: 1.25, border: 1, borderColor: 'divider', borderRadius: 1 },
  '& dt': { typography: 'body2', color: 'text.secondary' },
  '& dd': { m: 0, fontSize: 24, fontWeight: 600 },
};

/** How many of a file's rows go each way. */
export function Tiles({ counts }: { readonly counts: readonly [Label, number][] }): ReactElement {
  const say = useSay();
  return (
    <Box component="dl" sx={tiles}>
      {counts.map(([label, count]) => (
        <div key={label[1]}>
          <dt>{say(label)}</dt>
          <dd>{count}</dd>
        </div>
      ))}
    </Box>
  );
}
