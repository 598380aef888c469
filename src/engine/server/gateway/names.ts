// Many rows mostly refer to the same few, so their names are looked up once, and not for each row.
import { sql } from 'drizzle-orm';
import type { ReferringField } from '../../core/fields';
import { fieldEntries, type Resource, type Values } from '../../core/resource';
import { columnOf, idArray } from '../database';
import type { Context } from './context';
import { isNamed, nameColumn, referenceTitleSql } from './selection';

/** Completes rows that were selected `unnamed`, in one statement. */
export async function addNames(
  { db, principal }: Context,
  resource: Resource,
  selected: readonly Values[],
): Promise<void> {
  const fields = fieldEntries(resource.fields, isNamed);
  if (fields.length === 0) {
    return;
  }
  const lookups = fields.map(([name, field]) => {
    const column = columnOf(resource, name).name;
    const ids = [...new Set(selected.flatMap((row) => row[column] ?? []))] as number[];
    const single = { ...field, kind: 'reference' } as ReferringField;
    const title = referenceTitleSql(sql`wanted`, single, principal.edition);
    return sql`(select json_object_agg(wanted, ${title}) from unnest(${idArray(ids)}) as wanted) as ${sql.identifier(name)}`;
  });
  const { rows } = await db.execute<Record<string, Values | null>>(
    sql`select ${sql.join(lookups, sql`, `)}`,
  );
  for (const [name] of fields) {
    const [column, named, titles] = [
      columnOf(resource, name).name,
      nameColumn(name),
      rows[0]?.[name],
    ];
    for (const row of selected) {
      const held = row[column] as number | number[] | null;
      row[named] = Array.isArray(held)
        ? held.flatMap((id) => titles?.[id] ?? [])
        : (titles?.[held ?? ''] ?? null);
    }
  }
}
