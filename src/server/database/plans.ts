// The statements of every save and list take longer to plan than to run, so connections keep their plans.
import { sql, type SQL } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import type { Values } from '../../manifest/resource';
import type { Database } from './connection';

/** Each costs the database memory, and callers can vary a list's statement without end. */
const MAX_KEPT = 200;

const dialect = new PgDialect();
const names = new Map<string, string>();

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_KEPT) {
    names.set(text, `kept ${names.size}`);
  }
  return names.get(text);
}

/** `keepPlan` suits a statement that reads about as much whatever its parameters are. */
export async function run<Selected = Values>(
  db: Database,
  statement: SQL,
  { keepPlan }: { readonly keepPlan: boolean },
): Promise<Selected[]> {
  const query = dialect.sqlToQuery(statement);
  const name = keepPlan ? nameOf(query.sql) : undefined;
  const result = await db._.session.prepareQuery(query, undefined, name, false).execute();
  return (result as { rows: Selected[] }).rows;
}

/** Runs a statement about `ids`, keeping its plan if there is just one. */
export function runFor<Selected = Values>(
  db: Database,
  ids: readonly number[],
  statement: SQL,
): Promise<Selected[]> {
  return run(db, statement, { keepPlan: ids.length === 1 });
}

/** Any number of ids as one parameter. A single one is spelt out, so that a kept plan suits it. */
export function idArray(ids: readonly number[]): SQL {
  return ids.length === 1 ? sql`array[${ids[0]}::integer]` : sql`${sql.param(ids)}::integer[]`;
}

/** A number in the statement's own text, where a kept plan can take it into account. */
export function spelt(count: number): SQL {
  return sql.raw(String(count));
}
