import NotificationsNone from '@mui/icons-material/NotificationsNone';
import { Badge } from '@mui/material';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { lazy, useEffect, useState, type ReactNode } from 'react';
import { onWrite } from '@/dataProvider';
import { call } from '@/dataProvider/client';
import type { Page } from '@/engine/core/wire';
import { OnDemand } from '@/engine/web/widgets/Boundary';
import { BarButton } from '@/engine/web/widgets/ToolButton';
import { notice, ReadStatus } from '@/resources/notice';

const NoticeMenu = lazy(() => import('./NoticeMenu'));

const ASK_EVERY_MS = 60_000;

const SMALL = { height: 16, minWidth: 16, px: 0.5, fontSize: 11 };

async function countUnread(): Promise<number> {
  const query = { readStatus: ReadStatus.unread, page: 1, size: 1 };
  return (await call<Page<unknown>>('GET', `${notice.api}/list`, { query, quiet: true })).total;
}

export function Bell(): ReactNode {
  const [open, setOpen] = useState(false);
  const client = useQueryClient();
  const { data: unread = 0, refetch } = useQuery({
    queryKey: [notice.name, 'unread'],
    queryFn: countUnread,
    refetchInterval: ASK_EVERY_MS,
    refetchOnWindowFocus: true,
  });
  useEffect(
    () =>
      onWrite((resource) => {
        if (resource === notice.name) {
          void client.invalidateQueries({ queryKey: [notice.name] });
        }
      }),
    [client],
  );
  return (
    <>
      <BarButton
        label={
          unread > 0
            ? [`通知（${unread} 条未读）`, `Notices (${unread} unread)`]
            : ['通知', 'Notices']
        }
        aria-haspopup="dialog"
        onClick={() => {
          setOpen(true);
          void refetch();
        }}
      >
        <Badge badgeContent={unread} color="error" slotProps={{ badge: { sx: SMALL } }}>
          <NotificationsNone />
        </Badge>
      </BarButton>
      {open && <OnDemand overlay={NoticeMenu} onClose={() => setOpen(false)} />}
    </>
  );
}
