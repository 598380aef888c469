// What a row looks like when read: its columns, its title, and the names of what it refers to.
import { sql, type SQL } from 'drizzle-orm';
import { alias, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import type { Edition } from '@/config';
import { regionNames } from '@/config/regions';
import {
  childTables,
  isTable,
  PARENT,
  POSITION,
  rowsIn,
  type ChildRow,
} from '../../core/childTable';
import { parentFields, testedFields } from '../../core/conditions';
import {
  isPersonal,
  isReferring,
  type Field,
  type Fields,
  type ReferringField,
} from '../../core/fields';
import { isDerived } from '../../core/derived';
import {
  borrowsName,
  fieldEntries,
  fieldNames,
  STAMP_LABELS,
  type Resource,
  type Row,
  type Values,
} from '../../core/resource';
import { only } from '../../core/record';
import { isSecret } from '../../core/sensitive';
import { columnIn, columnOf, resources, tableOf, valueIn, written } from '../database';
import { systemPrincipal } from './context';
import { amountFrom, sourceOf } from './derived';

export function titleSql(
  resource: Resource,
  edition: Edition,
  table: PgTable = tableOf(resource),
): SQL<string> {
  const field = resource.fields[resource.title];
  const stored = columnIn(table, resource.title);
  // A title is shown wherever the row is named, so a personal one is masked for good.
  const column =
    field && isPersonal(field)
      ? sql`rpad(left(${stored}, least(4, length(${stored}) / 4)), length(${stored}), '*')`
      : stored;
  // Nested, since Drizzle drops the table's name from a column at the top of a selected expression.
  const title =
    field?.kind === 'reference' ? referenceTitleSql(column, field, edition, resource.name) : column;
  return edition === 'business' && resource.businessTitle
    ? sql`coalesce(${columnIn(table, resource.businessTitle)}, ${title})`
    : sql`${title}`;
}

/** The title of the row that a reference points at; an array of them for `references`. */
export function referenceTitleSql(
  column: PgColumn | SQL,
  field: ReferringField,
  edition: Edition,
  titled: string = '',
): SQL {
  const target = resources.named(field.target);
  // The alias keeps a tree's parent apart from its child, and each link of a chain of titles apart.
  const named = alias(tableOf(target), `named ${titled}`.trim());
  const id = columnIn(named, 'id');
  const titles = sql`select ${titleSql(target, edition, named)} from ${tableOf(target)} as ${named}`;
  // The database scans a small table once for each row, so `limit 1` lets it stop early.
  return field.kind === 'reference'
    ? sql`(${titles} where ${id} = ${column} limit 1)`
    : sql`array(${titles} where ${column} <> '{}' and ${id} = any(${column})
        order by array_position(${column}, ${id}))`;
}

function readNames({ fields }: Resource): string[] {
  return ['id', ...Object.keys(fields), ...Object.keys(STAMP_LABELS)].filter(
    (name) => !isSecret(fields[name]) && !isTable(fields[name]),
  );
}

/** Each name has a column of its own, which costs the database less than building JSON does. */
export function nameColumn(field: string): string {
  return `$name ${field}`;
}

export function isNamed(field: Field): field is ReferringField {
  return isReferring(field) && !(field.kind === 'reference' && field.nameless);
}

/** Each parent's column that a condition tests, with the key that it has in the row. */
function parentColumns(resource: Resource): { key: string; column: PgColumn; value: SQL }[] {
  return parentFields(resource).map(({ key, reference, theirs }) => {
    const target = resources.named((resource.fields[reference] as ReferringField).target);
    const parent = alias(tableOf(target), 'tested');
    const value = sql`(select ${columnIn(parent, theirs)} from ${tableOf(target)} as tested
      where tested.id = ${columnOf(resource, reference)})`;
    return { key, column: columnOf(target, theirs), value };
  });
}

/** Just the values that a condition tests, as a JSON object that has them as a row would. */
export function testedValuesSql(resource: Resource, names: readonly string[]): SQL {
  const fields = testedFields(resource, resources);
  // A test on a parent looks at the reference too, since a row that has none passes.
  const pairs = [...new Set(names.flatMap((name) => [name, name.replace(/\..*/, '')]))].map(
    (name) => {
      const value =
        parentColumns(resource).find(({ key }) => key === name)?.value ??
        valueIn(tableOf(resource), name, fields[name]);
      return sql`${name}::text, ${value}${fields[name]?.kind === 'money' ? sql`::text` : undefined}`;
    },
  );
  return sql`jsonb_build_object(${sql.join(pairs, sql`, `)})`;
}

function childRowsSql(resource: Resource, rows: Resource, edition: Edition): SQL {
  // A table's columns can hold only formulas, which are the same for every reader.
  const source = sourceOf(rows, systemPrincipal(''));
  // No column can be named like the alias, and so be taken for the row.
  return sql`(select json_agg("$row" order by "$row".${sql.identifier(POSITION)}) from (
    select ${rowSelection(rows, edition).columns} from ${source}
    where ${columnOf(rows, PARENT)} = ${columnOf(resource, 'id')}) as "$row")`;
}

/** A row of a child table as its parent holds it. JSON has made numbers of its money. */
function asChildRow(columns: Fields, { id, names, ...row }: Row): ChildRow {
  const cells = Object.entries(columns).map(([name, field]): [string, unknown] => [
    name,
    field.kind === 'money' && !isDerived(field) && row[name] !== null
      ? Number(row[name]).toFixed(2)
      : row[name],
  ]);
  return { id, ...Object.fromEntries(cells), names: only(names, (name) => name !== PARENT) };
}

function fromDriver(column: PgColumn, stored: unknown): unknown {
  const value = stored === null ? null : column.mapFromDriverValue(stored);
  return value instanceof Date ? value.toISOString() : value;
}

/** A derived value travels as text, so that a child table's JSON keeps it exact. */
function selectedValue(resource: Resource, name: string): PgColumn | SQL {
  const field = resource.fields[name];
  const value = valueIn(tableOf(resource), name, field);
  return isDerived(field) ? sql`${value}::text as ${sql.identifier(name)}` : value;
}

function writeSelection(resource: Resource, edition: Edition, withNames: boolean): SQL {
  const names = fieldEntries(resource.fields, isNamed).map(
    ([name, field]) =>
      sql`${referenceTitleSql(columnOf(resource, name), field, edition)} as ${sql.identifier(nameColumn(name))}`,
  );
  const selection = sql.join(
    [
      ...readNames(resource).map((name) => selectedValue(resource, name)),
      sql`${titleSql(resource, edition)} as "$title"`,
      ...(withNames ? names : []),
      ...parentColumns(resource).map(({ key, value }) => sql`${value} as ${sql.identifier(key)}`),
      ...childTables(resource).map(
        ({ name, rows }) =>
          sql`${childRowsSql(resource, rows, edition)} as ${sql.identifier(name)}`,
      ),
    ],
    sql`, `,
  );
  return written(selection);
}

function rowReader(resource: Resource, edition: Edition): (selected: Values) => Row {
  const derived = fieldNames(resource.fields, isDerived);
  const columns = readNames(resource)
    .filter((name) => !derived.includes(name))
    .map((name) => [name, columnOf(resource, name)] as const);
  const referring = fieldNames(resource.fields, isNamed).map(
    (name) => [name, nameColumn(name)] as const,
  );
  const parents = parentColumns(resource);
  const isNamedAfter = borrowsName(resource);
  const regions = fieldNames(resource.fields, ({ kind }) => kind === 'region');
  // Copying an object that has every key is far quicker in V8 than adding the keys one by one.
  const blank: Values = Object.fromEntries(
    [...readNames(resource), 'displayName', 'names'].map((name) => [name, null]),
  );
  return (selected) => {
    const row = { ...blank };
    for (const [name, column] of columns) {
      row[name] = fromDriver(column, selected[column.name]);
    }
    for (const { key, column } of parents) {
      row[key] = fromDriver(column, selected[key]);
    }
    for (const { name, field, rows } of childTables(resource)) {
      const read = rowsIn(selected[name]).map(rowSelection(rows, edition).toRow);
      row[name] = read.map((each) => asChildRow(field.columns, each));
    }
    for (const name of derived) {
      row[name] = amountFrom(resource, name, selected[name]);
    }
    if (isNamedAfter) {
      row.name = selected.$title;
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
  /** Without the names of what the rows refer to, for `addNames` to add. */
  readonly unnamed: SQL;
  readonly toRow: (selected: Values) => Row;
}

const selections = new Map<string, Selection>();

/** Worked out once: Drizzle's builder and its row mapper took most of a read's time. */
export function rowSelection(resource: Resource, edition: Edition): Selection {
  const key = `${resource.name} ${edition}`;
  const selection = selections.get(key) ?? {
    columns: writeSelection(resource, edition, true),
    unnamed: writeSelection(resource, edition, false),
    toRow: rowReader(resource, edition),
  };
  selections.set(key, selection);
  return selection;
}
