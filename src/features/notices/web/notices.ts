import type { Label } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import { actOnRow, announceWrite } from '../../../dataProvider/rows';
import type { RowOf } from '../../../engine/core/resource';
import { notice, READ_ALL_NOTICES, ReadStatus } from '../../../resources/notice';

export type NoticeRow = RowOf<typeof notice>;

export const MARK_ALL_READ: Label = ['全部标为已读', 'Mark all as read'];

export function wordsOf(row: NoticeRow, part: 'title' | 'body'): Label {
  const written = row[part] ?? '';
  return [written, row[`${part}En`] ?? written];
}

export function isUnread({ readStatus }: NoticeRow): boolean {
  return readStatus === ReadStatus.unread;
}

/** The notice's link, unless it would leave the application. */
export function linkOf({ link }: NoticeRow): string | undefined {
  return link && /^\/(?![/\\])/.test(link) ? link : undefined;
}

/** The client tells the user of a failure, as it does for `markAllRead`. */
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
