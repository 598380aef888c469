import { sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { sameValue } from '../../core/record';
import type { Values } from '../../core/resource';
import type { Database } from './connection';
import { columnIn } from './tables';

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
  const varying = columns.filter(({ key }) => rows.some((row) => !sameValue(row[key], first[key])));
  const recordOf = (row: Values, chosen: typeof columns): Values =>
    Object.fromEntries(chosen.map(({ key, name }) => [name, row[key] ?? null]));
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
    sql`insert into ${table} (${names}) select ${names} from ${records} returning id`,
  );
  return inserted.rows.map(({ id }) => id);
}

/** Gives each of a resource's rows its own values and its next version, in one statement. */
export async function reviseRows(
  db: Database,
  table: PgTable,
  rows: readonly (Values & { readonly id: number })[],
  updatedBy: string,
): Promise<void> {
  const { names, records } = recordSet(table, rows, { updatedBy });
  const changed = Object.keys(rows[0] ?? {}).filter((key) => key !== 'id');
  const settings = [...changed, 'updatedBy']
    .map((key) => `"${columnIn(table, key).name}"`)
    .map((name) => `${name} = given.${name}`);
  await db.execute(sql`
    update ${table} as stored
    set ${sql.raw(settings.join(', '))}, version = stored.version + 1, updated_at = now()
    from (select ${names} from ${records}) as given
    where stored.id = given.id`);
}
