// Rows that only the log remembers, searched by the conditions and scopes of their own tables.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Resource } from '../../../engine/core/resource';
import { audit } from '../../../engine/server/database/systemTables';
import { columnOf, tableOf } from '../../../engine/server/database/tables';
import type { Context } from '../../../engine/server/gateway';
import { valuesOf } from './child';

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

/** The different values that a field had in the deleted rows that met the condition. */
export async function deletedValues<Value>(
  { db }: Context,
  resource: Resource,
  name: string,
  where: SQL | undefined,
): Promise<Value[]> {
  const { rows } = await db.execute<{ value: Value | null }>(sql`
    select distinct ${columnOf(resource, name)} as value from ${asTheyWere(resource)}
    where ${where ?? sql`true`}`);
  return valuesOf(rows, 'value');
}

export function deletedIds(
  context: Context,
  resource: Resource,
  where: SQL | undefined,
): Promise<number[]> {
  return deletedValues(context, resource, 'id', where);
}
