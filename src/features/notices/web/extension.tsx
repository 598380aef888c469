import DoneAll from '@mui/icons-material/DoneAll';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import type { Row } from '@/engine/core/resource';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import type { Column } from '@/engine/web/list/columns';
import {
  MARK_ALL_READ,
  markAllRead,
  markRead,
  NoticeDialog,
  noticeText,
  type NoticeRow,
} from './reading';

function MarkAllButton(): ReactElement {
  return (
    <Button variant="contained" startIcon={<DoneAll />} onClick={markAllRead}>
      {useSay()(MARK_ALL_READ)}
    </Button>
  );
}

function translated(column: Column): Column {
  const { name } = column;
  return name === 'title' || name === 'body'
    ? { ...column, display: undefined, text: (row, say) => say(noticeText(row as NoticeRow, name)) }
    : column;
}

export const noticeExtension: Extension = {
  Toolbar: MarkAllButton,
  columns: (generated) => generated.map(translated),
  rowActions(generated, { show }) {
    const run = (row: Row): void => {
      markRead(row as NoticeRow);
      show((close) => <NoticeDialog row={row as NoticeRow} onClose={close} />);
    };
    return generated.map((action) => (action.name === 'read' ? { ...action, run } : action));
  },
};
