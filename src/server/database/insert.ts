import { sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { sameValue } from '../../manifest/record';
import type { Values } from '../../manifest/resource';
import type { Database } from './connection';
import { columnIn } from './tables';

/**
 * Inserts rows that all have the same keys, and gives their ids in order. They travel as JSON, with
 * what they have in common sent once: several times faster than a parameter for every cell.
 */
export async function insertRows(
  db: Database,
  table: PgTable,
  rows: readonly Values[],
  preset: Values = {},
): Promise<number[]> {
  const [first] = rows;
  if (!first) {
    return [];
  }
  const common = { ...preset, ...first };
  const columns = Object.keys(common).map((key) => ({ key, name: columnIn(table, key).name }));
  const varying = columns.filter(({ key }) => rows.some((row) => !sameValue(row[key], first[key])));
  const recordOf = (row: Values, chosen: typeof columns): Values =>
    Object.fromEntries(chosen.map(({ key, name }) => [name, row[key] ?? null]));
  const names = sql.join(
    columns.map(({ name }) => sql.identifier(name)),
    sql`, `,
  );
  const inserted = await db.execute<{ id: number }>(sql`
    insert into ${table} (${names})
    select ${names} from json_populate_recordset(
      json_populate_record(null::${table}, ${JSON.stringify(recordOf(common, columns))}),
      ${JSON.stringify(rows.map((row) => recordOf(row, varying)))}
    )
    returning id`);
  return inserted.rows.map(({ id }) => id);
}
