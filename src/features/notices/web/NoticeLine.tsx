import Done from '@mui/icons-material/Done';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import ListItem from '@mui/material/ListItem';
import ListItemButton from '@mui/material/ListItemButton';
import Tooltip from '@mui/material/Tooltip';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import { useSay } from '../../../engine/web/i18n/say';
import { isUnread, markRead, wordsOf, type NoticeRow } from './notices';

const DOT = { flex: 'none', width: 8, height: 8, borderRadius: '50%' } as const;

const TWO_LINES = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 2,
  overflow: 'hidden',
  overflowWrap: 'anywhere',
} as const;

interface Props {
  readonly row: NoticeRow;
  readonly onOpen: () => void;
}

/** A notice in the bell's drop-down. */
export function NoticeLine({ row, onOpen }: Props): ReactElement {
  const say = useSay();
  const unread = isUnread(row);
  const markButton = (
    <Tooltip title={say(['标为已读', 'Mark as read'])}>
      <IconButton edge="end" size="small" onClick={() => markRead(row)}>
        <Done fontSize="small" />
      </IconButton>
    </Tooltip>
  );
  return (
    <ListItem divider disablePadding secondaryAction={unread && markButton}>
      <ListItemButton onClick={onOpen} sx={{ alignItems: 'baseline', gap: 1 }}>
        <Box sx={{ ...DOT, bgcolor: unread ? 'error.main' : undefined }} />
        <Box sx={{ display: 'grid', gap: 0.25 }}>
          <Typography sx={{ ...TWO_LINES, fontWeight: unread ? 600 : 400 }}>
            {say(wordsOf(row, 'title'))}
          </Typography>
          <Typography variant="body2" color="textSecondary" sx={TWO_LINES}>
            {say(wordsOf(row, 'body'))}
          </Typography>
          <Typography variant="caption" color="textSecondary">
            {formatTime(row.createdAt)}
          </Typography>
        </Box>
      </ListItemButton>
    </ListItem>
  );
}
