// Rows that only the log remembers, searched by the conditions and scopes of their own tables.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Resource } from '../../manifest/resource';
import { audit } from '../database/systemTables';
import { columnOf, tableOf } from '../database/tables';
import type { Context } from '../gateway';

/** PostgreSQL works out only the columns that are asked for. A personal one is empty. */
function asTheyWere(resource: Resource): SQL {
  const columns = Object.keys(resource.fields).map((name) => {
    const column = columnOf(resource, name);
    const held = sql`(${audit.changes} -> ${name}::text ->> 'from')`;
    return sql`${held}::${sql.raw(column.getSQLType())} as ${sql.identifier(column.name)}`;
  });
  return sql`(
    select ${audit.rowId} as id, ${sql.join(columns, sql`, `)} from ${audit}
    where ${and(eq(audit.resource, resource.name), eq(audit.action, 'delete'))}
  ) as ${tableOf(resource)}`;
}

/** The ids of the deleted rows that met the condition, or those that they held in a field. */
export async function deletedIds(
  { db }: Context,
  resource: Resource,
  where: SQL | undefined,
  name: string = 'id',
): Promise<number[]> {
  const { rows } = await db.execute<{ id: number | null }>(sql`
    select distinct ${columnOf(resource, name)} as id from ${asTheyWere(resource)}
    where ${where ?? sql`true`}`);
  return rows.flatMap(({ id }) => id ?? []);
}
