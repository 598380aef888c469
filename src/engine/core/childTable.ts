// A child table: rows that are one field of their parent, and are stored as a resource that it owns.
import { remembered, type Label } from '@/config';
import type { Bounds, Field, FieldOptions, Fields, Holding, Kind, ValueOf } from './fields';
import type { Resource, Row, Values } from './resource';

interface TableOptions<Name extends string>
  extends Omit<FieldOptions<never>, 'default' | 'hidden'>, Bounds {
  /** Sets of columns that no two rows of one parent may share. */
  readonly unique?: readonly (readonly Name[])[];
}

export type TableField = Kind<'table', TableOptions<string> & FieldOptions<never>> & {
  readonly columns: Fields;
  readonly max: number;
};

/** A row of a child table. One that is not stored yet has neither `id` nor `names`. */
export type ChildRow = Values & Partial<Pick<Row, 'id' | 'names'>>;

/** Rows with these columns, up to 200 unless `max` says otherwise. */
export function table<F extends Fields>(
  label: Label,
  columns: F,
  options?: TableOptions<NoInfer<keyof F & string>>,
): TableField & Holding<(ChildRow & { [Name in keyof F]: ValueOf<F[Name]> })[]> {
  return { kind: 'table', label, columns, max: 200, ...options };
}

export function isTable(field: Field | undefined): field is TableField {
  return field?.kind === 'table';
}

/** The rows in a table's value, which may be anything that a caller sent. */
export function rowsIn(value: unknown): ChildRow[] {
  return Array.isArray(value) ? (value as ChildRow[]) : [];
}

/** The columns that tie a stored row to its parent, and keep its place there. */
export const PARENT = 'parentId';
export const POSITION = 'position';

interface ChildTable {
  /** The parent's field. */
  readonly name: string;
  readonly field: TableField;
  /** What its rows are stored as. It has no routes and no calls. */
  readonly rows: Resource;
}

function rowsResource(parent: Resource, name: string, field: TableField): Resource {
  const { label, columns, unique = [] } = field;
  return {
    name: parent.name + name.charAt(0).toUpperCase() + name.slice(1),
    label: [parent.label[0] + label[0], `${parent.label[1]}: ${label[1].toLowerCase()}`],
    partOf: { resource: parent.name, field: name },
    route: parent.route,
    api: parent.api,
    pages: 'dialog',
    menu: parent.menu,
    access: { read: parent.access.read, scope: { through: PARENT } },
    fields: {
      [PARENT]: {
        kind: 'reference',
        label: parent.label,
        target: parent.name,
        required: true,
        owned: true,
        computed: true,
      },
      [POSITION]: { kind: 'number', label, decimals: 0, required: true, computed: true },
      ...columns,
    },
    title: PARENT,
    unique: unique.map((key) => [PARENT].concat(key)),
    list: { columns: [], filters: [], order: `+${POSITION}`, large: false },
    actions: {},
  };
}

export const childTables = remembered((parent: Resource): readonly ChildTable[] =>
  Object.entries(parent.fields).flatMap(([name, field]) =>
    isTable(field) ? { name, field, rows: rowsResource(parent, name, field) } : [],
  ),
);

/** Problems in a row's cells are known by keys such as `attendees.0.hours`. */
export function inRow<Value>(
  name: string,
  index: number,
  byColumn: Readonly<Record<string, Value>>,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(byColumn).map(([column, value]) => [`${name}.${index}.${column}`, value]),
  );
}

/** What a problem's key is called: a field, or a cell of a table. */
export function labelAt(fields: Fields, key: string): Label | undefined {
  const [name = '', index, column = ''] = key.split('.');
  const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (index === undefined || !isTable(field)) {
    return index === undefined ? field?.label : undefined;
  }
  const [zh, en] =
    labelAt(field.columns, column) ?? (column === 'id' ? ['编号', 'ID'] : [column, column]);
  const row = Number(index) + 1;
  return [`${field.label[0]}第${row}行${zh}`, `${field.label[1]}, row ${row}${en && ', '}${en}`];
}
