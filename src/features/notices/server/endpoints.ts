import { and, eq } from 'drizzle-orm';
import { columnOf } from '../../../engine/server/database/tables';
import {
  assign,
  inTransaction,
  list,
  readLocked,
  scopeOf,
  type Context,
} from '../../../engine/server/gateway';
import { reading, type Call, type Endpoint } from '../../../engine/server/http/endpoint';
import { notice, READ_ALL_NOTICES, ReadStatus } from '../../../resources/notice';

async function markAllRead(context: Context): Promise<{ count: number }> {
  const unread = eq(columnOf(notice, 'readStatus'), ReadStatus.unread);
  const rows = await readLocked(context, notice, and(scopeOf(notice, context.principal), unread));
  await assign(context, notice, rows, { readStatus: ReadStatus.read }, 'markRead');
  return { count: rows.length };
}

/** The protocol's call for the unread count says `size` where other lists say `perPage`. */
function listBySize(call: Call): Promise<unknown> {
  const { size, ...query } = call.query;
  return list(call, notice, size ? { perPage: size, ...query } : query);
}

export const noticeEndpoints: readonly Endpoint[] = [
  reading(`${notice.api}/list`, listBySize, 'any'),
  {
    method: 'POST',
    path: READ_ALL_NOTICES,
    handle: (call: Call) => inTransaction(call, markAllRead),
  },
];
