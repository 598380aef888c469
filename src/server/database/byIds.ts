// Statements about given rows. Most are about one, and then take longer to plan than to run.
import { sql, type SQL } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import { sha256 } from '../digest';
import type { Database } from './connection';

const dialect = new PgDialect();

/** Any number of ids as one parameter. A single one is spelt out, so that a kept plan suits it. */
export function idArray(ids: readonly number[]): SQL {
  return ids.length === 1 ? sql`array[${ids[0]}::integer]` : sql`${sql.param(ids)}::integer[]`;
}

/** Runs a statement about `ids`. For a single id, the connection keeps its plan for the next time. */
export async function runFor<Selected = Record<string, unknown>>(
  db: Database,
  ids: readonly number[],
  statement: SQL,
): Promise<Selected[]> {
  const query = dialect.sqlToQuery(statement);
  const name = ids.length === 1 ? sha256(query.sql).slice(0, 32) : undefined;
  const result = await db._.session.prepareQuery(query, undefined, name, false).execute();
  return (result as { rows: Selected[] }).rows;
}
