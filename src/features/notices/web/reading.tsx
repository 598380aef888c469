// Reading a notice and marking it read, for both the bell and the list.
import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-admin';
import { authorLabel, formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { actOnRow, announceWrite } from '@/dataProvider/rows';
import type { RowOf } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import { notice, READ_ALL_NOTICES, ReadStatus } from '@/resources/notice';

export type NoticeRow = RowOf<typeof notice>;

export const MARK_ALL_READ: Label = ['全部标为已读', 'Mark all as read'];

/** Falls back to the Chinese text where the notice has no English one. */
export function noticeText(row: NoticeRow, part: 'title' | 'body'): Label {
  const written = row[part] ?? '';
  return [written, row[`${part}En`] ?? written];
}

export function isUnread({ readStatus }: NoticeRow): boolean {
  return readStatus === ReadStatus.unread;
}

/** The notice's link, unless it would leave the application. */
export function internalLink({ link }: NoticeRow): string | undefined {
  return link && /^\/(?![/\\])/.test(link) ? link : undefined;
}

/** A failure is ignored here and in `markAllRead`, because the call has already shown a message. */
export function markRead(row: NoticeRow): void {
  if (isUnread(row)) {
    actOnRow(notice.name, row.id, 'markRead', {}).catch(() => undefined);
  }
}

export function markAllRead(): void {
  call('POST', READ_ALL_NOTICES, { body: {} }).then(
    () => announceWrite(notice.name),
    () => undefined,
  );
}

interface NoticeDialogProps {
  readonly row: NoticeRow;
  readonly onClose: () => void;
}

/** One notice in full. */
export function NoticeDialog({ row, onClose }: NoticeDialogProps): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const link = internalLink(row);
  return (
    <Dialog open fullWidth onClose={onClose} sx={{ overflowWrap: 'anywhere' }}>
      <DialogTitle>{say(noticeText(row, 'title'))}</DialogTitle>
      <DialogContent>
        <Hint gutterBottom>
          {say(authorLabel(row.createdBy))} · {formatTime(row.createdAt)}
        </Hint>
        <Typography sx={{ whiteSpace: 'pre-wrap' }}>{say(noticeText(row, 'body'))}</Typography>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{say(['关闭', 'Close'])}</Button>
        {link && (
          <Button
            variant="contained"
            onClick={() => {
              onClose();
              navigate(link);
            }}
          >
            {say(['前往查看', 'Open'])}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
