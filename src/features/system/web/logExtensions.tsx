import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { authorLabel } from '@/config';
import type { Row } from '@/engine/core/resource';
import { COUNT_AHEAD, type Change, type Story } from '@/engine/core/wire';
import { ChangeTable } from '@/engine/web/detail/ChangeTable';
import type { Extension } from '@/engine/web/extension';
import { useSay, type Say } from '@/engine/web/i18n/say';
import type { Column } from '@/engine/web/list/columns';
import { ChoiceChip, Hint } from '@/engine/web/widgets/marks';

/** The server stops counting a long log, so the list says when its total is only a lower bound. */
function CountNotice(): ReactElement | false {
  const say = useSay();
  const { total = 0, page, perPage } = useListContext();
  return (
    total >= (page - 1) * perPage + COUNT_AHEAD && (
      <Hint sx={{ alignSelf: 'center' }}>
        {say([
          `至少有 ${total} 条，其余未计入总数，可按时间缩小范围`,
          `At least ${total} entries; the rest are not counted. Narrow the dates to see fewer`,
        ])}
      </Hint>
    )
  );
}

export const loginLogExtension: Extension = { Toolbar: CountNotice };

function storyIn(row: Row): Story {
  return row.story as Story;
}

function describeChange({ label, from, to }: Change, say: Say): string {
  const values =
    to === undefined
      ? say(['已更改', 'changed'])
      : [from, to].map((value) => (value ? say(value) : '–')).join(' → ');
  return `${say(label)}${say(['：', ': '])}${values}`;
}

const summary: Column = {
  name: 'story',
  label: ['变更内容', 'Changes'],
  text(row, say) {
    const { changes, note } = storyIn(row);
    const lines = changes.map((change) => describeChange(change, say));
    return note ? say(note) : lines.join(say(['；', '; ']));
  },
};

const reworded: Readonly<Record<string, Partial<Column>>> = {
  actor: { text: (row, say) => say(authorLabel(row.createdBy)), display: undefined },
  action: {
    text: (row, say) => say(storyIn(row).deed.label),
    display: (row) => <ChoiceChip choice={storyIn(row).deed} />,
  },
};

export const operationLogExtension: Extension = {
  Toolbar: CountNotice,
  columns: (generated) => [
    ...generated.map((column) => ({ ...column, ...reworded[column.name] })),
    summary,
  ],
  UnderDetail: ({ values }) => (
    <Box sx={{ mt: 2 }}>
      <ChangeTable story={storyIn(values)} />
    </Box>
  ),
};
