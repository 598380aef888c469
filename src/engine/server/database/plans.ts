// The statements of every save and list take longer to plan than to run, so connections keep their plans.
import { sql, type SQL } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import type { Values } from '../../core/resource';
import type { Database } from './connection';

/** For each shelf, since every plan costs the database memory. */
const MAX_KEPT = 200;

const dialect = new PgDialect();

/** Callers can vary a page's statement without end, which must not crowd out those of saves. */
const shelves = { pages: new Map<string, string>(), rows: new Map<string, string>() };

type Shelf = keyof typeof shelves;

function nameOf(shelf: Shelf, text: string): string | undefined {
  const names = shelves[shelf];
  if (!names.has(text) && names.size < MAX_KEPT) {
    names.set(text, `${shelf} ${names.size}`);
  }
  return names.get(text);
}

/** A shelf keeps the plan, which suits a statement that reads about as much whatever its parameters are. */
export async function run<Selected = Values>(
  db: Database,
  statement: SQL,
  shelf: Shelf | undefined,
): Promise<Selected[]> {
  const query = dialect.sqlToQuery(statement);
  const name = shelf && nameOf(shelf, query.sql);
  const result = await db._.session.prepareQuery(query, undefined, name, false).execute();
  return (result as { rows: Selected[] }).rows;
}

/** Runs a statement about `ids`, keeping its plan if there is just one. */
export function runFor<Selected = Values>(
  db: Database,
  ids: readonly number[],
  statement: SQL,
): Promise<Selected[]> {
  return run(db, statement, ids.length === 1 ? 'rows' : undefined);
}

/** Any number of ids as one parameter. A single one is spelt out, so that a kept plan suits it. */
export function idArray(ids: readonly number[]): SQL {
  return ids.length === 1 ? sql`array[${ids[0]}::integer]` : sql`${sql.param(ids)}::integer[]`;
}

/** Turns a part without parameters into text, for one that is kept and used in many statements. */
export function written(part: SQL): SQL {
  return sql.raw(dialect.sqlToQuery(part).sql);
}

/** A number in the statement's own text, where a kept plan can take it into account. */
export function spelt(count: number): SQL {
  return sql.raw(String(count));
}
