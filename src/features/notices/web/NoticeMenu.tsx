import Done from '@mui/icons-material/Done';
import NotificationsNone from '@mui/icons-material/NotificationsNone';
import {
  Box,
  Button,
  IconButton,
  List,
  ListItem,
  ListItemButton,
  Popover,
  Tooltip,
  Typography,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-admin';
import { useSession } from '@/authProvider/session';
import { formatTime, holdsAny } from '@/config';
import { listRows } from '@/dataProvider/rows';
import { useSay } from '@/engine/web/i18n/say';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { Hint } from '@/engine/web/widgets/marks';
import { Awaited, Placeholder } from '@/engine/web/widgets/Placeholder';
import { HEADER_HEIGHT } from '@/engine/web/widgets/ToolButton';
import { notice } from '@/resources/notice';
import {
  internalLink,
  isUnread,
  MARK_ALL_READ,
  markAllRead,
  markRead,
  NoticeDialog,
  noticeText,
  type NoticeRow,
} from './reading';

const DOT = { flex: 'none', width: 8, height: 8, borderRadius: '50%' } as const;

const TWO_LINES = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 2,
  overflow: 'hidden',
  overflowWrap: 'anywhere',
} as const;

interface NoticeLineProps {
  readonly row: NoticeRow;
  readonly onOpen: () => void;
}

/** A notice in the bell's drop-down. */
function NoticeLine({ row, onOpen }: NoticeLineProps): ReactElement {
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
            {say(noticeText(row, 'title'))}
          </Typography>
          <Hint sx={TWO_LINES}>{say(noticeText(row, 'body'))}</Hint>
          <Typography variant="caption" color="textSecondary">
            {formatTime(row.createdAt)}
          </Typography>
        </Box>
      </ListItemButton>
    </ListItem>
  );
}

/** Unread ones come first, so a user who may not open the notice list still reaches them all. */
const LATEST = {
  pagination: { page: 1, perPage: 20 },
  sort: { field: 'readStatus', order: 'DESC' },
  meta: { quiet: true },
} as const;

const PAPER = {
  display: 'flex',
  flexDirection: 'column',
  width: 380,
  maxHeight: 'min(520px, 85%)',
};

/** The bell's drop-down. */
export default function NoticeMenu({ onClose }: OverlayProps): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const { viewer } = useSession();
  const [opened, setOpened] = useState<NoticeRow>();
  const query = useQuery({
    queryKey: [notice.name, 'latest'],
    queryFn: () => listRows<NoticeRow>(notice.name, LATEST),
  });
  const { data } = query;
  const goTo = (path: string): void => {
    onClose();
    navigate(path);
  };
  const open = (row: NoticeRow): void => {
    markRead(row);
    const link = internalLink(row);
    return link ? goTo(link) : setOpened(row);
  };
  if (opened) {
    return <NoticeDialog row={opened} onClose={onClose} />;
  }
  return (
    <Popover
      open
      onClose={onClose}
      anchorReference="anchorPosition"
      anchorPosition={{ top: HEADER_HEIGHT, left: innerWidth }}
      transformOrigin={{ vertical: 'top', horizontal: 'right' }}
      slotProps={{ paper: { role: 'dialog', 'aria-label': say(notice.label), sx: PAPER } }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', p: 1, pl: 2 }}>
        <Typography sx={{ flex: 1, fontWeight: 600 }}>{say(['通知', 'Notices'])}</Typography>
        <Button variant="text" disabled={!data?.list.some(isUnread)} onClick={markAllRead}>
          {say(MARK_ALL_READ)}
        </Button>
      </Box>
      <Box sx={{ overflowY: 'auto', borderTop: 1, borderColor: 'divider' }}>
        {!data && <Awaited query={query} />}
        {data?.total === 0 && (
          <Placeholder icon={NotificationsNone} title={say(['暂无通知', 'No notices'])} />
        )}
        <List disablePadding>
          {data?.list.map((row) => (
            <NoticeLine key={row.id} row={row} onOpen={() => open(row)} />
          ))}
        </List>
      </Box>
      {holdsAny(viewer.tags, notice.menu.tag) && (
        <Button variant="text" sx={{ flex: 'none', m: 0.5 }} onClick={() => goTo(notice.route)}>
          {say(['查看全部', 'See all'])}
        </Button>
      )}
    </Popover>
  );
}
