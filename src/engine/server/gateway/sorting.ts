// A list's order, and cursors. A cursor says where a page ended, so deep pages cost no more.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import type { Edition, Label } from '@/config';
import { isDerived } from '../../core/derived';
import { isSortable } from '../../core/fields';
import { isId } from '../../core/parse';
import { borrowsName, fieldNames, STAMP_LABELS, type Resource } from '../../core/resource';
import { FIRST_CURSOR } from '../../core/wire';
import { byPinyin, columnOf, tableOf, valueIn } from '../database';
import { Code, fieldRefusal, Refusal } from '../refusal';
import { referenceTitleSql, titleSql } from './selection';

/** By `key` with the empty ones last, and then by id in the same direction. */
export interface Sorting {
  readonly name: string;
  readonly descending: boolean;
  /** Absent when the order is by id alone. */
  readonly key?: SQL;
  readonly mayBeEmpty: boolean;
}

/** Where a row stands in a sorting: its key, as the database writes it, and its id. */
export interface Place {
  readonly key: string | null;
  readonly id: number;
}

/** Sorts by what people see: a reference by its name, and the title as the edition shows it. */
function sortKey(resource: Resource, name: string, edition: Edition): SQL {
  const field = resource.fields[name];
  if (field?.kind === 'reference') {
    return byPinyin(referenceTitleSql(columnOf(resource, name), field, edition));
  }
  if (isDerived(field)) {
    return sql`${valueIn(tableOf(resource), name, field)}`;
  }
  const column = columnOf(resource, name);
  const key = name === resource.title ? titleSql(resource, edition) : sql`${column}`;
  const isWords = field ? field.kind === 'text' && !field.format : column.columnType === 'PgText';
  return isWords ? byPinyin(key) : key;
}

export function parseSorting(
  resource: Resource,
  edition: Edition,
  order: string = resource.list.order,
): Sorting {
  const sortable = [...fieldNames(resource.fields, isSortable), ...Object.keys(STAMP_LABELS)];
  // A plus that was not encoded arrives as a space.
  const [, sign, written = ''] = /^([-+ ])(.*)$/.exec(order) ?? [];
  const name = written === 'name' && borrowsName(resource) ? resource.title : written;
  if (!sortable.includes(name)) {
    const problem: Label = [
      `排序须写作 +字段 或 -字段，可用字段：${sortable.join('、')}`,
      `Order by +field or -field, with one of: ${sortable.join(', ')}`,
    ];
    throw new Refusal(Code.invalid, problem, { problems: { order: problem } });
  }
  const field = resource.fields[name];
  return {
    name,
    descending: sign === '-',
    key: name === 'id' ? undefined : sortKey(resource, name, edition),
    mayBeEmpty:
      field?.kind === 'reference' || isDerived(field) || !columnOf(resource, name).notNull,
  };
}

/** The same order, over rows that have the key in a column `key`. */
export function byKeyColumn(sorting: Sorting): Sorting {
  return { ...sorting, key: sorting.key && sql`key` };
}

/** The column that `byKeyColumn` reads. */
export function keyColumn({ key }: Sorting): SQL {
  return sql`${key ?? sql`0`} as key`;
}

export function orderBy({ descending, key, mayBeEmpty }: Sorting, id: SQLWrapper): SQL {
  const direction = sql.raw(descending ? 'desc' : 'asc');
  // Without "nulls last", one index serves both directions.
  const empties = sql.raw(mayBeEmpty ? 'nulls last' : '');
  return sql`${key && sql`${key} ${direction} ${empties}, `}${id} ${direction}`;
}

export function orderSql(resource: Resource, edition: Edition, order?: string): SQL {
  return orderBy(parseSorting(resource, edition, order), columnOf(resource, 'id'));
}

export function isPast({ descending, key, mayBeEmpty }: Sorting, id: SQLWrapper, at: Place): SQL {
  const past = sql.raw(descending ? '<' : '>');
  if (!key) {
    return sql`(${id} ${past} ${at.id})`;
  }
  if (at.key === null) {
    return sql`(${key} is null and ${id} ${past} ${at.id})`;
  }
  const further = sql`((${key}, ${id}) ${past} (${at.key}, ${at.id}))`;
  return mayBeEmpty ? sql`(${further} or ${key} is null)` : further;
}

const CONTENTS = z.tuple([z.string(), z.boolean(), z.string().nullable(), z.number().refine(isId)]);

export function badCursor(): Refusal {
  return fieldRefusal({
    cursor: [
      `须为 ${FIRST_CURSOR}，或同一排序下上一页的 next`,
      `Must be "${FIRST_CURSOR}", or the "next" of a page in the same order`,
    ],
  });
}

export function cursorAt({ name, descending }: Sorting, { key, id }: Place): string {
  return Buffer.from(JSON.stringify([name, descending, key, id])).toString('base64url');
}

function decodeCursor(cursor: string): z.output<typeof CONTENTS> {
  try {
    return CONTENTS.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badCursor();
  }
}

export function parseCursor(sorting: Sorting, cursor: string | undefined): Place | undefined {
  if (cursor === undefined || cursor === FIRST_CURSOR) {
    return undefined;
  }
  const [name, descending, key, id] = decodeCursor(cursor);
  if (name !== sorting.name || descending !== sorting.descending) {
    throw badCursor();
  }
  return { key, id };
}
