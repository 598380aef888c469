// Runs SQL quickly: with kept plans for the frequent statements, and many rows in one statement.
import { sql, type SQL } from 'drizzle-orm';
import { PgDialect, type PgTable } from 'drizzle-orm/pg-core';
import { sameValue } from '../../core/record';
import type { Values } from '../../core/resource';
import { columnIn } from './columns';
import type { Database } from './connection';

/**
 * The statements of a save or a list take longer to plan than to run, so connections keep their
 * plans: this many of each kind, since every plan costs the database memory.
 */
const MAX_KEPT = 200;

const dialect = new PgDialect();

/** Two caches, because callers can vary a page's statement endlessly and would crowd out the saves'. */
const planCaches = { pages: new Map<string, string>(), rows: new Map<string, string>() };

type PlanCache = keyof typeof planCaches;

function planName(cache: PlanCache, text: string): string | undefined {
  const names = planCaches[cache];
  if (!names.has(text) && names.size < MAX_KEPT) {
    names.set(text, `${cache} ${names.size}`);
  }
  return names.get(text);
}

/** Naming a cache keeps the plan. That suits a statement whose cost hardly depends on its parameters. */
export async function run<Selected = Values>(
  db: Database,
  statement: SQL,
  cache: PlanCache | undefined,
): Promise<Selected[]> {
  const query = dialect.sqlToQuery(statement);
  const name = cache && planName(cache, query.sql);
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

/** Any number of ids as one parameter. A single one is written out, so that a kept plan suits it. */
export function idArray(ids: readonly number[]): SQL {
  // The driver would quote and escape each id.
  const all = `{${JSON.stringify(ids).slice(1, -1)}}`;
  return ids.length === 1 ? sql`array[${ids[0]}::integer]` : sql`${all}::integer[]`;
}

/** Renders SQL that has no parameters once, so that many statements can reuse the text. */
export function written(part: SQL): SQL {
  return sql.raw(dialect.sqlToQuery(part).sql);
}

/** A number in the statement's own text, where a kept plan can take it into account. */
export function literalNumber(count: number): SQL {
  return sql.raw(String(count));
}

/** Keeps an INSERT of up to 64 columns under the 32,767 parameters that a statement may have. */
const BATCH_SIZE = 500;

export function* inBatches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
  }
}

/**
 * Rows that all have the same keys, as a set to select from. They travel as JSON, with what they
 * have in common sent once: several times faster than a parameter for every cell.
 */
function recordSet(
  table: PgTable,
  rows: readonly Values[],
  preset: Values,
): { names: SQL; records: SQL } {
  const [first = {}] = rows;
  const common = { ...preset, ...first };
  const columns = Object.keys(common).map((key) => ({ key, name: columnIn(table, key).name }));
  const shared = rows.reduce(
    (left, row) => left.filter(({ key }) => sameValue(row[key], first[key])),
    columns,
  );
  const varying = columns.filter((column) => !shared.includes(column));
  const recordOf = (row: Values, chosen: typeof columns): Values => {
    const record: Values = {};
    for (const { key, name } of chosen) {
      record[name] = row[key] ?? null;
    }
    return record;
  };
  return {
    names: sql.raw(columns.map(({ name }) => `"${name}"`).join(', ')),
    records: sql`json_populate_recordset(
      json_populate_record(null::${table}, ${JSON.stringify(recordOf(common, columns))}),
      ${JSON.stringify(rows.map((row) => recordOf(row, varying)))}
    )`,
  };
}

/** Inserts rows that all have the same keys, and gives their ids in order. */
export async function insertRows(
  db: Database,
  table: PgTable,
  rows: readonly Values[],
  preset: Values = {},
): Promise<number[]> {
  if (rows.length === 0) {
    return [];
  }
  const { names, records } = recordSet(table, rows, preset);
  const inserted = await db.execute<{ id: number }>(
    sql`insert into ${table} (${names}) overriding system value
      select ${names} from ${records} returning id`,
  );
  return inserted.rows.map(({ id }) => id);
}

type Identified = Values & { readonly id: number };

/** Gives each row its own values in one statement. All have the same keys. `also` sets further columns. */
export async function updateRows(
  db: Database,
  table: PgTable,
  rows: readonly Identified[],
  also: readonly SQL[] = [],
): Promise<void> {
  if (rows.length === 0) {
    return;
  }
  const { names, records } = recordSet(table, rows, {});
  const settings = Object.keys(rows[0] ?? {})
    .filter((key) => key !== 'id')
    .map((key) => `"${columnIn(table, key).name}"`)
    .map((name) => sql.raw(`${name} = given.${name}`));
  await db.execute(sql`
    update ${table} as stored set ${sql.join([...settings, ...also], sql`, `)}
    from (select ${names} from ${records}) as given
    where stored.id = given.id`);
}

/** As `updateRows`, and gives each of a resource's rows its next version. */
export function reviseRows(
  db: Database,
  table: PgTable,
  rows: readonly Identified[],
  updatedBy: string,
): Promise<void> {
  return updateRows(db, table, rows, [
    sql`version = stored.version + 1, updated_at = now(), updated_by = ${updatedBy}`,
  ]);
}
