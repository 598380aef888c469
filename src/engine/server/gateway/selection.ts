// What a row looks like when read: its columns, its title, and the names of what it refers to.
import { sql, type SQL } from 'drizzle-orm';
import { alias, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import type { Edition } from '@/config';
import { regionNames } from '@/config/regions';
import { isReferring, type Field, type ReferringField } from '../../core/fields';
import {
  fieldEntries,
  fieldNames,
  STAMP_LABELS,
  type Resource,
  type Row,
  type Values,
} from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { columnIn, columnOf, resources, tableOf, written } from '../database';

export function titleSql(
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
export function referenceTitleSql(
  column: PgColumn | SQL,
  field: ReferringField,
  edition: Edition,
): SQL {
  const target = resources.named(field.target);
  // The alias keeps a tree's parent apart from its child.
  const title = titleSql(target, edition, alias(tableOf(target), 'named'));
  const titles = sql`select ${title} from ${tableOf(target)} as named`;
  // The database scans a small table once for each row, so `limit 1` lets it stop early.
  return field.kind === 'reference'
    ? sql`(${titles} where named.id = ${column} limit 1)`
    : sql`array(${titles} where ${column} <> '{}' and named.id = any(${column})
        order by array_position(${column}, named.id))`;
}

function storedNames({ fields }: Resource): string[] {
  return ['id', ...Object.keys(fields), ...Object.keys(STAMP_LABELS)].filter(
    (name) => !isSecret(fields[name]),
  );
}

/** Each name has a column of its own, which costs the database less than building JSON does. */
function nameColumn(field: string): string {
  return `$name ${field}`;
}

function isNamed(field: Field): field is ReferringField {
  return isReferring(field) && !(field.kind === 'reference' && field.nameless);
}

function writeSelection(resource: Resource, edition: Edition): SQL {
  const names = fieldEntries(resource.fields, isNamed).map(
    ([name, field]) =>
      sql`${referenceTitleSql(columnOf(resource, name), field, edition)} as ${sql.identifier(nameColumn(name))}`,
  );
  const selection = sql.join(
    [
      ...storedNames(resource).map((name) => columnOf(resource, name)),
      sql`${titleSql(resource, edition)} as "$title"`,
      ...names,
    ],
    sql`, `,
  );
  return written(selection);
}

function rowReader(resource: Resource): (selected: Values) => Row {
  const columns = storedNames(resource).map((name) => [name, columnOf(resource, name)] as const);
  const referring = fieldNames(resource.fields, isNamed).map(
    (name) => [name, nameColumn(name)] as const,
  );
  const regions = fieldNames(resource.fields, ({ kind }) => kind === 'region');
  // Copying an object that has every key is far quicker in V8 than adding the keys one by one.
  const blank: Values = Object.fromEntries(
    [...storedNames(resource), 'displayName', 'names'].map((name) => [name, null]),
  );
  return (selected) => {
    const row = { ...blank };
    for (const [name, column] of columns) {
      const stored = selected[column.name];
      const value = stored === null ? null : column.mapFromDriverValue(stored);
      row[name] = value instanceof Date ? value.toISOString() : value;
    }
    const names: Values = {};
    for (const [name, column] of referring) {
      names[name] = selected[column];
    }
    for (const name of regions) {
      const code = row[name];
      names[name] = typeof code === 'string' ? regionNames(code).join(' / ') : null;
    }
    return Object.assign(row, { displayName: selected.$title, names }) as Row;
  };
}

interface Selection {
  readonly columns: SQL;
  readonly toRow: (selected: Values) => Row;
}

const selections = new Map<string, Selection>();

/** Worked out once: Drizzle's builder and its row mapper took most of a read's time. */
export function rowSelection(resource: Resource, edition: Edition): Selection {
  const key = `${resource.name} ${edition}`;
  const selection = selections.get(key) ?? {
    columns: writeSelection(resource, edition),
    toRow: rowReader(resource),
  };
  selections.set(key, selection);
  return selection;
}
