// Writes notices for other features, and serves them to their readers.
import { and, eq, lt, notInArray, or, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import type { TextField } from '@/engine/core/fields';
import { standardCalls } from '@/engine/core/openapi/operations';
import { PAGING } from '@/engine/core/openapi/parameters';
import { COUNT, objectOf } from '@/engine/core/openapi/schemas';
import { columnOf, tableOf, type Database } from '@/engine/server/database';
import {
  addMany,
  assign,
  inTransaction,
  list,
  readableScope,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { admin } from '@/resources/admin';
import { notice, READ_ALL_NOTICES, ReadStatus } from '@/resources/notice';

export interface Notice {
  /** Plain text. A pair is read in each user's own language. */
  readonly title: string | Label;
  readonly body?: string | Label;
  /** A path within the application, such as `/diagnose?verify=0`. */
  readonly link?: string;
}

/** Shortens a text that is too long, which would otherwise roll back the work that the notice reports. */
function clipped(text: string, { max }: TextField): string {
  const characters = Array.from(text);
  return characters.length > max ? `${characters.slice(0, max - 1).join('')}…` : text;
}

function inBothLanguages(words: string | Label, field: TextField): (string | undefined)[] {
  return [words].flat().map((text) => clipped(text, field));
}

/** Writes the notices, within the context's transaction if it has one. */
export async function notifyEach(
  context: Context,
  notices: readonly (Notice & { readonly accountId: number })[],
): Promise<void> {
  const rows = notices.map((given) => {
    const [title, titleEn] = inBothLanguages(given.title, notice.fields.title);
    const [body, bodyEn] = inBothLanguages(given.body ?? '', notice.fields.body);
    return { accountId: given.accountId, link: given.link, title, titleEn, body, bodyEn };
  });
  await addMany(unrestricted(context), notice, rows);
}

/** Gives each account the same notice, once. */
export function notify(
  context: Context,
  accountIds: readonly number[],
  given: Notice,
): Promise<void> {
  return notifyEach(
    context,
    [...new Set(accountIds)].map((accountId) => ({ ...given, accountId })),
  );
}

/**
 * Deletes notices over a year old, and those of deleted accounts. It bypasses the gateway, since
 * nothing refers to a notice and the log shows none.
 */
export async function forgetOldNotices(db: Database): Promise<void> {
  const accounts = db.select({ id: columnOf(admin, 'id') }).from(tableOf(admin));
  await db
    .delete(tableOf(notice))
    .where(
      or(
        lt(columnOf(notice, 'createdAt'), sql`now() - interval '1 year'`),
        notInArray(columnOf(notice, 'accountId'), accounts),
      ),
    );
}

async function markAllRead(context: Context): Promise<{ count: number }> {
  const unread = eq(columnOf(notice, 'readStatus'), ReadStatus.unread);
  const rows = await readLocked(
    context,
    notice,
    and(readableScope(notice, context.principal), unread),
  );
  await assign(context, notice, rows, { readStatus: ReadStatus.read }, 'markRead');
  return { count: rows.length };
}

/** The protocol's call for the unread count says `size` where other lists say `perPage`. */
function listBySize(call: Call): Promise<unknown> {
  const { size, ...query } = call.query;
  return list(call, notice, size ? { perPage: size, ...query } : query);
}

const LIST = standardCalls(notice).list;

export const noticeEndpoints: readonly Endpoint[] = [
  endpoint({ ...LIST, query: { ...LIST.query, size: PAGING.perPage }, handle: listBySize }),
  endpoint({
    method: 'POST',
    path: READ_ALL_NOTICES,
    summary: ['全部标为已读', "Mark all the user's notices as read"],
    access: { right: 'read', of: notice },
    answer: objectOf({ count: COUNT }),
    handle: (call) => inTransaction(call, markAllRead),
  }),
];
