// The audit trail keeps who did what and when, and loses the values that tell who the child is.
import { and, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import type { Resource } from '../../../engine/core/resource';
import { idArray } from '../../../engine/server/database/plans';
import type { Changes } from '../../../engine/server/database/system/logs';
import { answeredRequest, audit } from '../../../engine/server/database/systemTables';
import type { Context } from '../../../engine/server/gateway';

export type Entry = Pick<typeof audit.$inferSelect, 'id' | 'changes'>;

export function about({ name }: Resource, ids: readonly number[]): SQL | undefined {
  return and(eq(audit.resource, name), sql`${audit.rowId} = any(${idArray(ids)})`);
}

function entriesWhere({ db }: Context, where: SQL | undefined): Promise<Entry[]> {
  return db
    .select({ id: audit.id, changes: audit.changes })
    .from(audit)
    .where(and(where, ne(audit.changes, {})));
}

export function entriesAbout(
  context: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<Entry[]> {
  return entriesWhere(context, about(resource, ids));
}

/** Every value that the entries show a field to have had. */
export function formerValues(entries: readonly Entry[], name: string): unknown[] {
  return entries
    .map(({ changes }) => changes[name])
    .flatMap((change) => (!change || change === 'changed' ? [] : [change.from, change.to]))
    .filter((value) => value !== null);
}

/**
 * An answer that is kept for a repeated request may quote the row. It is sealed and cannot be
 * searched, but it bears the time of its transaction, as the write's audit entries do. Its key
 * stays, so a repeat is refused, and cannot add the child again.
 */
async function forgetAnswers({ db }: Context, entries: SQL | undefined): Promise<void> {
  const times = db.select({ at: audit.at }).from(audit).where(entries);
  await db
    .update(answeredRequest)
    .set({ fingerprint: '', sealedAnswer: '' })
    .where(and(inArray(answeredRequest.createdAt, times), ne(answeredRequest.sealedAnswer, '')));
}

type Rewrite = (change: Changes[string]) => Changes[string];

/** Rewrites what the entries say of these fields, and forgets the answers to their writes. */
export async function rewriteEntries(
  context: Context,
  entries: SQL | undefined,
  fields: readonly string[],
  rewrite: Rewrite,
): Promise<void> {
  for (const { id, changes } of await entriesWhere(context, entries)) {
    const named = Object.entries(changes).filter(([name]) => fields.includes(name));
    if (named.length > 0) {
      const rewritten = Object.fromEntries(named.map(([name, change]) => [name, rewrite(change)]));
      await context.db
        .update(audit)
        .set({ changes: { ...changes, ...rewritten } })
        .where(eq(audit.id, id));
    }
  }
  await forgetAnswers(context, entries);
}

/** As `rewriteEntries`, for all of the rows' entries. */
export function rewriteTrail(
  context: Context,
  resource: Resource,
  ids: readonly number[],
  fields: readonly string[],
  rewrite: Rewrite = () => 'changed',
): Promise<void> {
  return rewriteEntries(context, about(resource, ids), fields, rewrite);
}
