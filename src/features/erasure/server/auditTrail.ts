// Reads and rewrites the audit trail. After an erasure it still says who did what and when, but not
// the values that identify the child.
import { and, desc, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { isDerived } from '@/engine/core/derived';
import { fieldNames, type Resource, type Row, type Values } from '@/engine/core/resource';
import {
  answeredRequest,
  audit,
  columnOf,
  idArray,
  tableOf,
  type Changes,
} from '@/engine/server/database';
import { assign, type Context } from '@/engine/server/gateway';

type Entry = Pick<typeof audit.$inferSelect, 'id' | 'changes'>;

export function entriesOfRows({ name }: Resource, ids: readonly number[]): SQL | undefined {
  return and(eq(audit.resource, name), sql`${audit.rowId} = any(${idArray(ids)})`);
}

/** The latest first. */
function entriesWhere({ db }: Context, where: SQL | undefined): Promise<Entry[]> {
  return db
    .select({ id: audit.id, changes: audit.changes })
    .from(audit)
    .where(and(where, ne(audit.changes, {})))
    .orderBy(desc(audit.id));
}

export function entriesAbout(
  context: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<Entry[]> {
  return entriesWhere(context, entriesOfRows(resource, ids));
}

/** Every value that the entries show a field to have had. */
export function formerValues(entries: readonly Entry[], name: string): unknown[] {
  return entries
    .map(({ changes }) => changes[name])
    .flatMap((change) => (!change || change === 'changed' ? [] : [change.from, change.to]))
    .filter((value) => value !== null);
}

/**
 * Blanks the answers kept for repeated requests, which may quote the row. They are encrypted, so
 * are found by their time, which equals that of the write's audit entries. The key stays, so that a
 * repeat is refused and cannot add the child again.
 */
async function forgetAnswers({ db }: Context, entries: SQL | undefined): Promise<void> {
  const times = db.select({ at: audit.at }).from(audit).where(entries);
  await db
    .update(answeredRequest)
    .set({ fingerprint: '', sealedAnswer: '' })
    .where(and(inArray(answeredRequest.createdAt, times), ne(answeredRequest.sealedAnswer, '')));
}

type Rewrite = (change: Changes[string], field: string) => Changes[string];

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
      const rewritten = Object.fromEntries(
        named.map(([name, change]) => [name, rewrite(change, name)]),
      );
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
  return rewriteEntries(context, entriesOfRows(resource, ids), fields, rewrite);
}

/**
 * For a row that is now another child's: blanks the values that it had while it was the erased
 * child's, and gives the entries that held them, as they were.
 */
export async function blankEarlierLife(
  context: Context,
  resource: Resource,
  id: number,
  blanks: Values,
  whose: Readonly<Record<'childIds' | 'names', readonly unknown[]>>,
): Promise<Entry[]> {
  const held: Entry[] = [];
  let wasTheirs = false;
  for (const entry of await entriesAbout(context, resource, [id])) {
    const isTheirs = wasTheirs;
    const { childId, name } = entry.changes;
    // Entries from before there were children tell of a change of child only by the name.
    if (typeof childId === 'object') {
      wasTheirs = whose.childIds.includes(childId.from);
    } else if (typeof name === 'object') {
      wasTheirs = whose.names.includes(name.from);
    }
    if (wasTheirs || isTheirs) {
      const blankedBefore = wasTheirs;
      await rewriteEntries(context, eq(audit.id, entry.id), Object.keys(blanks), (change, field) =>
        change === 'changed' || (blankedBefore && isTheirs)
          ? 'changed'
          : { ...change, [isTheirs ? 'to' : 'from']: blanks[field] },
      );
    }
    if (isTheirs) {
      held.push(entry);
    }
  }
  return held;
}

/**
 * A resource's deleted rows, rebuilt from the log under the table's own name, so that its
 * conditions and scopes apply. Personal fields are null, since the log never had them.
 */
function deletedRows(resource: Resource): SQL {
  const columns = fieldNames(resource.fields, (field) => !isDerived(field)).map((name) => {
    const column = columnOf(resource, name);
    const held = sql`(${audit.changes} -> ${name}::text ->> 'from')`;
    return sql`${held}::${sql.raw(column.getSQLType())} as ${sql.identifier(column.name)}`;
  });
  return sql`(
    select ${audit.rowId} as id, ${sql.join(columns, sql`, `)} from ${audit}
    where ${and(eq(audit.resource, resource.name), eq(audit.action, 'delete'))}
  ) as ${tableOf(resource)}`;
}

/** The different values that a field had in the deleted rows that met the condition. */
export async function deletedValues<Value>(
  { db }: Context,
  resource: Resource,
  name: string,
  where: SQL | undefined,
): Promise<Value[]> {
  const { rows } = await db.execute<{ value: Value | null }>(sql`
    select distinct ${columnOf(resource, name)} as value from ${deletedRows(resource)}
    where ${where ?? sql`true`}`);
  return rows.flatMap(({ value }) => (value === null ? [] : [value]));
}

export function deletedIds(
  context: Context,
  resource: Resource,
  where: SQL | undefined,
): Promise<number[]> {
  return deletedValues(context, resource, 'id', where);
}

/**
 * Sets values on locked rows and raises their versions, so that a copy still open in a browser
 * cannot be saved over them.
 */
export function overwrite(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  values: Values,
  action: 'erase' | 'redact',
): Promise<void> {
  const stamps = {
    version: sql`version + 1`,
    updatedAt: sql`now()`,
    updatedBy: context.principal.name,
  };
  return assign(context, resource, rows, { ...values, ...stamps }, action);
}
