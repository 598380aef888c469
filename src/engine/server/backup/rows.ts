// A table travels in parts. Each is a JSON array of rows, and each value is PostgreSQL's own text
// for it, which every version reads back exactly.
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connection';
import { listOfNames } from './catalogue';

const ROWS_IN_PART = 1000;

export async function* partsOf(
  transaction: Database,
  table: string,
  columns: readonly string[],
): AsyncGenerator<string> {
  const texts = columns.map((column) => sql`${sql.identifier(column)}::text`);
  await transaction.execute(sql`
    declare parts no scroll cursor for
    select to_json(array[${sql.join(texts, sql`, `)}])::text as line from ${sql.identifier(table)}`);
  for (;;) {
    const { rows } = await transaction.execute<{ line: string }>(
      sql.raw(`fetch ${ROWS_IN_PART} from parts`),
    );
    if (rows.length === 0) {
      break;
    }
    yield `[\n${rows.map(({ line }) => line).join(',\n')}\n]\n`;
  }
  await transaction.execute(sql`close parts`);
}

/** `columns` are the part's; those that `types` lacks are passed over. Gives the number of rows. */
export async function loadPart(
  db: Database,
  table: string,
  columns: readonly string[],
  types: ReadonlyMap<string, string>,
  part: string,
): Promise<number> {
  const known = columns.filter((column) => types.has(column));
  const values = known.map(
    (column) => `(line ->> ${columns.indexOf(column)})::${types.get(column)}`,
  );
  const { rowCount } = await db.execute(sql`
    insert into ${sql.identifier(table)} (${listOfNames(known)}) overriding system value
    select ${sql.raw(values.join(', '))} from jsonb_array_elements(${part}) as line`);
  return rowCount ?? 0;
}
