// What a row looks like when read: its columns, its title, and the names of what it refers to.
import { sql, type SQL } from 'drizzle-orm';
import { alias, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import type { Edition } from '../../config/enumerations';
import { regionNames } from '../../config/regions';
import { isReferring, type ReferenceField, type ReferencesField } from '../../manifest/fields';
import { STAMP_LABELS, type Resource, type Row, type Values } from '../../manifest/resource';
import { isSecret } from '../../manifest/secret';
import { columnIn, columnOf, resources, tableOf } from '../database/tables';

export function titleOf(
  resource: Resource,
  edition: Edition,
  table: PgTable = tableOf(resource),
): SQL<string> {
  const title = columnIn(table, resource.title);
  return edition === 'business' && resource.businessTitle
    ? sql`coalesce(${columnIn(table, resource.businessTitle)}, ${title})`
    : sql`${title}`;
}

/** The title of the row that a reference points at; an array of them for `references`. */
export function nameOf(
  column: PgColumn | SQL,
  field: ReferenceField | ReferencesField,
  edition: Edition,
): SQL {
  const target = resources.named(field.target);
  // The alias keeps a tree's parent apart from its child.
  const title = titleOf(target, edition, alias(tableOf(target), 'named'));
  const titles = sql`select ${title} from ${tableOf(target)} as named`;
  return field.kind === 'reference'
    ? sql`(${titles} where named.id = ${column})`
    : sql`array(${titles} where named.id = any(${column}) order by array_position(${column}, named.id))`;
}

export function selectionOf(resource: Resource, edition: Edition): Record<string, PgColumn | SQL> {
  const stored = ['id', ...Object.keys(resource.fields), ...Object.keys(STAMP_LABELS)].filter(
    (name) => !isSecret(resource.fields[name]),
  );
  const names = Object.entries(resource.fields).flatMap(([name, field]) =>
    isReferring(field)
      ? sql`${name}::text, ${nameOf(columnOf(resource, name), field, edition)}`
      : [],
  );
  return {
    ...Object.fromEntries(stored.map((name) => [name, columnOf(resource, name)])),
    displayName: titleOf(resource, edition),
    names: sql`json_build_object(${sql.join(names, sql`, `)})`,
  };
}

/** Finishes what `selectionOf` selected. */
export function toRow(resource: Resource, selected: Values): Row {
  const names = { ...(selected.names as Row['names']) };
  for (const [name, field] of Object.entries(resource.fields)) {
    if (field.kind === 'region') {
      const code = selected[name];
      names[name] = typeof code === 'string' ? regionNames(code).join(' / ') : null;
    }
  }
  const createdAt = (selected.createdAt as Date).toISOString();
  const updatedAt = (selected.updatedAt as Date).toISOString();
  return { ...(selected as Row), names, createdAt, updatedAt };
}
