// Lists and loads every table. It asks the database which there are, so a new one needs no change here.
import { getTableName, sql, type SQL, type Table } from 'drizzle-orm';
import type { Database } from '../database';

/** By table: the type of each column that can be written. */
export type Tables = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A backup lists the migrations in its manifest, and a restore runs them afresh. */
export const MIGRATION_TABLE = 'migration';

const OURS = sql`'public'::regnamespace`;

export async function tablesIn(db: Database): Promise<Tables> {
  const { rows } = await db.execute<{ name: string; columns: [string, string][] }>(sql`
    select relname as name,
      json_agg(array[attname::text, format_type(atttypid, atttypmod)] order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = ${OURS} and relkind = 'r'
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
  return new Map(rows.map(({ name, columns }) => [name, new Map(columns)]));
}

/** Table or column names, quoted and separated by commas. */
export function listOfNames(names: Iterable<string>): SQL {
  return sql.join(
    Array.from(names, (name) => sql.identifier(name)),
    sql`, `,
  );
}

export async function readSequences(db: Database): Promise<Record<string, string>> {
  const { rows } = await db.execute<{ name: string; last: string }>(sql`
    select sequencename as name, last_value::text as last from pg_sequences
    where schemaname = 'public' and last_value is not null`);
  return Object.fromEntries(rows.map(({ name, last }) => [name, last]));
}

export async function setSequences(db: Database, lasts: Record<string, string>): Promise<void> {
  await db.execute(sql`
    select setval(pg_class.oid, value::bigint)
    from json_each_text(${JSON.stringify(lasts)})
    join pg_class on relname = key and relnamespace = ${OURS} and relkind = 'S'`);
}

/**
 * Lets `load` write rows in any order: indexes are built, and references checked, once at the end.
 * The table that it `searches` keeps its indexes.
 */
export async function withoutIndexesOrReferences(
  transaction: Database,
  searches: Table,
  load: () => Promise<void>,
): Promise<void> {
  const { rows } = await transaction.execute<{ remove: string; add: string }>(sql`
    select format('drop index %s', indexrelid::regclass) as remove, pg_get_indexdef(indexrelid) as add
    from pg_index join pg_class on pg_class.oid = indrelid
    where relnamespace = ${OURS} and not indisunique and relname <> ${getTableName(searches)}
    union all
    select format('alter table %s drop constraint %I', conrelid::regclass, conname),
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    from pg_constraint where connamespace = ${OURS} and contype = 'f'`);
  await transaction.execute(sql.raw(rows.map(({ remove }) => remove).join(';')));
  await load();
  await transaction.execute(sql.raw(rows.map(({ add }) => add).join(';')));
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
