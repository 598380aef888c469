// Finds a child's name and numbers in a resource's typed texts, and takes them out.
import { and, eq, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { sameValue } from '../../../engine/core/record';
import type { Resource, Row } from '../../../engine/core/resource';
import { audit } from '../../../engine/server/database/systemTables';
import { columnOf } from '../../../engine/server/database/tables';
import { readLocked, record, unrestricted, type Context } from '../../../engine/server/gateway';
import { valuesOf } from './child';
import { deletedIds } from './deleted';
import { overwrite } from './overwrite';
import type { Redact } from './redaction';
import { rewriteTrail } from './trail';

export interface Search {
  readonly context: Context;
  readonly words: readonly string[];
  readonly redact: Redact;
}

export function quoting(text: SQLWrapper, words: readonly string[]): SQL | undefined {
  return or(...words.map((word) => sql`strpos((${text})::text, ${word}) > 0`));
}

/** The rows whose fields quote the child, or once did. */
export function everQuoting(
  resource: Resource,
  fields: readonly string[],
  words: readonly string[],
): SQL | undefined {
  const now = fields.map((name) => quoting(columnOf(resource, name), words));
  const logged = fields.map((name) => quoting(sql`${audit.changes} -> ${name}::text`, words));
  const entries = and(eq(audit.resource, resource.name), eq(audit.rowId, columnOf(resource, 'id')));
  return or(...now, sql`exists (select from ${audit} where ${and(entries, or(...logged))})`);
}

/** Redacts the fields of those rows, and gives the rows as they were. */
export async function redactRows(
  { context, words, redact }: Search,
  resource: Resource,
  fields: readonly string[],
  where: SQL | undefined,
): Promise<Row[]> {
  const own = unrestricted(context);
  const rows = await readLocked(own, resource, and(where, everQuoting(resource, fields, words)));
  for (const row of rows) {
    const texts = Object.fromEntries(fields.map((name) => [name, redact(row[name])]));
    if (fields.some((name) => !sameValue(texts[name], row[name]))) {
      await overwrite(own, resource, [row], texts, 'redact');
    } else {
      await record(own, resource, 'redact', [{ rowId: row.id }]);
    }
  }
  await rewriteTrail(own, resource, valuesOf(rows, 'id'), fields, redact);
  return rows;
}

/** As `redactRows`, for deleted rows, whose texts are still in the log. Gives their ids. */
export async function redactDeleted(
  { context, words, redact }: Search,
  resource: Resource,
  fields: readonly string[],
  where: SQL | undefined,
): Promise<number[]> {
  const ids = await deletedIds(context, resource, and(where, everQuoting(resource, fields, words)));
  await rewriteTrail(context, resource, ids, fields, redact);
  return ids;
}
