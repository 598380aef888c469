import { getTableColumns, getTableName, sql, type SQL } from 'drizzle-orm';
import {
  boolean,
  customType,
  date,
  integer,
  jsonb,
  numeric,
  text,
  type AnyPgColumn,
  type PgColumn,
  type PgColumnBuilderBase,
  type PgTable,
} from 'drizzle-orm/pg-core';
import type { TableField } from '../../core/childTable';
import { isDerived } from '../../core/derived';
import type { ChoiceField, ChoicesField, Field } from '../../core/fields';

export interface Column extends PgColumnBuilderBase {
  notNull(): PgColumnBuilderBase;
}

/** Read as ISO 8601, which is how a row holds it everywhere else. */
export const moment = customType<{ data: string; driverData: string }>({
  dataType: () => 'timestamp with time zone',
  fromDriver: (stored) => new Date(stored).toISOString(),
});

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function isNumbered({ choices }: ChoiceField | ChoicesField): boolean {
  return choices.every(({ value }) => typeof value === 'number');
}

/** The column that holds a field. `idOf` gives the primary key of the resource with that name. */
export function columnFor(
  fieldName: string,
  field: Exclude<Field, TableField>,
  idOf: (resource: string) => AnyPgColumn,
): Column {
  const name = snakeCase(fieldName);
  switch (field.kind) {
    case 'text':
    case 'longText':
    case 'secret':
    case 'richText':
    case 'region':
      return text(name);
    case 'number':
      return field.decimals === 0 ? integer(name) : numeric(name, { mode: 'number' });
    case 'money':
      return numeric(name, { precision: 12, scale: 2 });
    case 'flag':
      return boolean(name)
        .notNull()
        .default(field.default ?? false);
    case 'date':
      return date(name, { mode: 'string' });
    case 'moment':
      return moment(name);
    case 'choice':
      return isNumbered(field) ? integer(name) : text(name);
    case 'choices':
      return isNumbered(field)
        ? integer(name).array().notNull().default([])
        : text(name).array().notNull().default([]);
    case 'reference':
      // The row it was copied from has a foreign key, and a second check of each row is costly.
      if (field.copied) {
        return integer(name);
      }
      return integer(name).references(() => idOf(field.target), {
        onDelete: field.owned ? 'cascade' : 'no action',
      });
    case 'data':
    case 'image':
    case 'video':
    case 'audio':
      return jsonb(name);
    case 'files':
      return jsonb(name).notNull().default([]);
    case 'references':
      return integer(name).array().notNull().default([]);
  }
}

export function columnIn(table: PgTable, name: string): PgColumn {
  const column = getTableColumns(table)[name];
  if (!column) {
    throw new Error(`${getTableName(table)} has no column for "${name}".`);
  }
  return column;
}

/** A field's column. A derived field has one only in rows that are selected from `sourceOf`. */
export function valueIn(table: PgTable, name: string, field: Field | undefined): PgColumn | SQL {
  return isDerived(field)
    ? sql`${table}.${sql.identifier(snakeCase(name))}`
    : columnIn(table, name);
}
