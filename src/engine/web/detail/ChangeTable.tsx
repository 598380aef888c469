import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import type { Label } from '@/config';
import type { Story } from '../../core/wire';
import { useSay } from '../i18n/say';
import { Hint } from '../widgets/marks';

const table = {
  width: '100%',
  tableLayout: 'fixed',
  borderCollapse: 'collapse',
  typography: 'body2',
  '& th, & td': {
    px: 1,
    py: 0.5,
    border: 1,
    borderColor: 'divider',
    textAlign: 'left',
    verticalAlign: 'top',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  '& th': { bgcolor: 'action.hover', color: 'text.secondary', fontWeight: 400 },
  '& th:first-of-type': { width: '28%' },
};

const SIDES = { from: ['原值', 'Before'], to: ['新值', 'After'] } satisfies Record<string, Label>;

/** An addition has nothing before it, and a deletion nothing after. */
function shownSides({ deed }: Story): (keyof typeof SIDES)[] {
  if (deed.value === 'create') {
    return ['to'];
  }
  return deed.value === 'delete' ? ['from'] : ['from', 'to'];
}

/** What one entry of the audit trail changed, field by field. */
export function ChangeTable({ story }: { readonly story: Story }): ReactElement | undefined {
  const say = useSay();
  const sides = shownSides(story);
  if (story.changes.length === 0) {
    return story.note && <Hint>{say(story.note)}</Hint>;
  }
  return (
    <Box component="table" sx={table}>
      <thead>
        <tr>
          <th scope="col">{say(['字段', 'Field'])}</th>
          {sides.map((side) => (
            <th key={side} scope="col">
              {say(SIDES[side])}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {story.changes.map((change, index) => (
          <tr key={index}>
            <th scope="row">{say(change.label)}</th>
            {change.to === undefined ? (
              <Box component="td" colSpan={sides.length} sx={{ color: 'text.secondary' }}>
                {say(['已更改（不显示内容）', 'Changed (value not shown)'])}
              </Box>
            ) : (
              sides.map((side) => <td key={side}>{say(change[side] ?? ['–', '–'])}</td>)
            )}
          </tr>
        ))}
      </tbody>
    </Box>
  );
}
