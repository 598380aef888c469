import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import type { Label } from '../../config/label';
import { useSay } from '../../i18n/say';
import type { Outcome, RosterResult } from '../../protocol/programme';
import { OUTCOMES } from './Children';

export function countOf({ children }: RosterResult, ...outcomes: Outcome[]): number {
  return children.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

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
export function Summary({ result }: { readonly result: RosterResult }): ReactElement {
  const say = useSay();
  const counts: [Label, number][] = [
    [OUTCOMES.added.label, countOf(result, 'added')],
    [OUTCOMES.moved.label, countOf(result, 'moved')],
    [OUTCOMES.present.label, countOf(result, 'present')],
    [['有问题', 'With problems'], result.problems.length],
  ];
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
