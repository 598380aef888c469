import { sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Values } from '../../manifest/resource';
import { inBatches } from './batches';
import type { Database } from './connection';
import { columnIn } from './tables';

/**
 * Inserts rows that all have the same keys, and gives their ids in order. Each batch travels as one
 * JSON parameter, which is several times faster than a parameter for every cell.
 */
export async function insertRows(
  db: Database,
  table: PgTable,
  rows: readonly Values[],
): Promise<number[]> {
  const columns = Object.keys(rows[0] ?? {}).map(
    (key) => [key, columnIn(table, key).name] as const,
  );
  const names = sql.join(
    columns.map(([, name]) => sql.identifier(name)),
    sql`, `,
  );
  const ids: number[] = [];
  for (const batch of inBatches(rows)) {
    const json = JSON.stringify(
      batch.map((row) =>
        Object.fromEntries(columns.map(([key, name]) => [name, row[key] ?? undefined])),
      ),
    );
    const inserted = await db.execute<{ id: number }>(sql`
      insert into ${table} (${names})
      select ${names} from jsonb_populate_recordset(null::${table}, ${json}::jsonb)
      returning id`);
    ids.push(...inserted.rows.map(({ id }) => id));
  }
  return ids;
}
