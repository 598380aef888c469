// The audit trail keeps who did what and when, and loses the values that tell who the child is.
import { and, eq, inArray, ne, or, sql, type SQL } from 'drizzle-orm';
import type { Resource } from '../../manifest/resource';
import { appoint } from '../../resources/appoint';
import { diagnose } from '../../resources/diagnose';
import { hospital } from '../../resources/hospital';
import { model } from '../../resources/model';
import { idArray } from '../database/plans';
import type { Changes } from '../database/system/logs';
import { answeredRequest, audit } from '../database/systemTables';
import { columnOf, tableOf } from '../database/tables';
import { scopeOf, type Context } from '../gateway';
import { valuesOf, type Child } from './child';

export type Entry = Pick<typeof audit.$inferSelect, 'id' | 'changes'>;

function about({ name }: Resource, ids: readonly number[]): SQL | undefined {
  return and(eq(audit.resource, name), sql`${audit.rowId} = any(${idArray(ids)})`);
}

export function entriesAbout(
  { db }: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<Entry[]> {
  return db
    .select({ id: audit.id, changes: audit.changes })
    .from(audit)
    .where(and(about(resource, ids), ne(audit.changes, {})));
}

/** Every value that the entries show a field to have had. */
export function formerValues(entries: readonly Entry[], name: string): unknown[] {
  return entries
    .map(({ changes }) => changes[name])
    .flatMap((change) => (!change || change === 'changed' ? [] : [change.from, change.to]))
    .filter((value) => value !== null);
}

/** What a deleted row held in a field, as text. */
function held(name: string): SQL {
  return sql`(${audit.changes} -> ${name}::text ->> 'from')`;
}

function heldInScope({ principal }: Context, name: string, target: Resource): SQL {
  return sql`${held(name)}::integer in (select ${columnOf(target, 'id')} from ${tableOf(target)}
    where ${scopeOf(target, principal) ?? sql`true`})`;
}

async function deleted(
  { db, principal }: Context,
  { name }: Resource,
  where: SQL | undefined,
): Promise<number[]> {
  const deletions = and(eq(audit.resource, name), eq(audit.action, 'delete'));
  const rows = await db
    .select({ rowId: audit.rowId })
    .from(audit)
    .where(and(deletions, eq(held('edition'), principal.edition), where));
  return valuesOf(rows, 'rowId');
}

/** The child's cases that only the log remembers, as after an import was undone. It has no numbers. */
export function deletedCases(
  context: Context,
  { cases }: Child,
  names: string[],
): Promise<number[]> {
  return deleted(
    context,
    diagnose,
    and(
      inArray(held('name'), names),
      inArray(held('birthDate'), valuesOf(cases, 'birthDate')),
      or(heldInScope(context, 'modelId', model), heldInScope(context, 'hospitalId', hospital)),
    ),
  );
}

/** The log has no phone to tell namesakes apart, so this keeps to the hospitals that saw the child. */
export function deletedBookings(
  context: Context,
  { cases }: Child,
  names: string[],
): Promise<number[]> {
  return deleted(
    context,
    appoint,
    and(
      inArray(held('name'), names),
      inArray(held('hospitalId'), valuesOf(cases, 'hospitalId').map(String)),
      heldInScope(context, 'hospitalId', hospital),
    ),
  );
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

/** Rewrites what the rows' entries say of these fields, and forgets the answers to their writes. */
export async function rewriteTrail(
  context: Context,
  resource: Resource,
  ids: readonly number[],
  fields: readonly string[],
  rewrite: (change: Changes[string]) => Changes[string] = () => 'changed',
): Promise<void> {
  for (const { id, changes } of await entriesAbout(context, resource, ids)) {
    const named = Object.entries(changes).filter(([name]) => fields.includes(name));
    if (named.length > 0) {
      const rewritten = Object.fromEntries(named.map(([name, change]) => [name, rewrite(change)]));
      await context.db
        .update(audit)
        .set({ changes: { ...changes, ...rewritten } })
        .where(eq(audit.id, id));
    }
  }
  await forgetAnswers(context, about(resource, ids));
}
