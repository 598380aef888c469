// Turns a list's query parameters, which are all text, into conditions and a page's bounds.
import { and, arrayOverlaps, eq, gte, inArray, lte, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import {
  DEFAULT_PAGE_SIZE,
  MAX_PAGE,
  MAX_PAGE_SIZE,
  plainText,
  UTC_OFFSET,
  type Label,
} from '@/config';
import { isDerived, type DerivedField } from '../../core/derived';
import {
  number,
  reference,
  text,
  type DateField,
  type Field,
  type MomentField,
  type MoneyField,
  type NumberField,
  type TextField,
} from '../../core/fields';
import { isDate, storedNumber } from '../../core/formats';
import { parseField } from '../../core/parse';
import { NOT_A_FLAG, tooMany } from '../../core/problems';
import { validate } from '../../core/record';
import { columnIn, equalsText, holdsText, valueIn } from '../database';
import { refuseProblems, refuseUnknown } from '../refusal';
import { inRegion } from './scope';

/** Reads one parameter's text, refusing it by name if it makes no sense. */
export type Filter = (written: string, parameter: string) => SQL | undefined;

const SEARCH_TEXT = text(['关键词', 'Keyword'], { max: 200 });
const ID = reference(['编号', 'ID'], '');

function parseValue(field: Field, raw: unknown, parameter: string): unknown {
  const { value, problem } = parseField({ ...field, required: true }, raw);
  refuseProblems(problem ? { [parameter]: problem } : {});
  return value;
}

export function asNumber(written: string): number | string {
  return /^-?\d+(\.\d+)?$/.test(written) ? Number(written) : written;
}

function parseValues(field: Field, written: string, parameter: string): unknown[] {
  const items = written.split(',');
  refuseProblems(items.length > MAX_PAGE_SIZE ? { [parameter]: tooMany(MAX_PAGE_SIZE) } : {});
  return items.map((item) => parseValue(field, asNumber(item), parameter));
}

export function containing(columns: readonly (PgColumn | SQL)[], indexed: boolean = false): Filter {
  return (written, parameter) => {
    if (!plainText(written).trim()) {
      return undefined;
    }
    const wanted = String(parseValue(SEARCH_TEXT, written, parameter));
    const spellings = [...new Set([wanted, storedNumber(wanted) ?? wanted])];
    const holding = columns.flatMap((column) =>
      spellings.map((spelling) => holdsText(column, spelling, indexed)),
    );
    return or(...holding) ?? sql`false`;
  };
}

function equalling(column: PgColumn, field: TextField): Filter {
  return (written, parameter) => {
    const wanted = String(
      parseValue(field, field.format ? plainText(written) : written, parameter),
    );
    // A format stores each value in one form.
    return field.format ? eq(column, wanted) : equalsText(column, wanted);
  };
}

function comparing(
  compare: typeof eq,
  column: SQL,
  field: NumberField | MoneyField | DateField,
): Filter {
  // A bound may lie outside what the field allows.
  const unbounded = { ...field, min: undefined, max: undefined };
  return (written, parameter) => {
    const raw = field.kind === 'number' ? asNumber(written) : written;
    return compare(column, parseValue(unbounded, raw, parameter));
  };
}

/** An end is an instant, or a date that stands for the whole of that day in China. */
function during(name: string, field: MomentField, column: PgColumn): Record<string, Filter> {
  const end =
    (compare: typeof eq, time: string): Filter =>
    (written, parameter) => {
      const instant = isDate(written) ? `${written}T${time}${UTC_OFFSET}` : undefined;
      return compare(column, instant ?? parseValue(field, written, parameter));
    };
  const [from, to] = [end(gte, '00:00'), end(lte, '23:59:59.999999')];
  return {
    [name]: (written) => and(from(written, name), to(written, name)),
    [`${name}From`]: from,
    [`${name}To`]: to,
  };
}

function whether(condition: SQL): Filter {
  return (written, parameter) => {
    refuseProblems(written === 'true' || written === 'false' ? {} : { [parameter]: NOT_A_FLAG });
    return eq(condition, written === 'true');
  };
}

function ranging(
  name: string,
  field: NumberField | MoneyField | DateField,
  value: SQL,
): Record<string, Filter> {
  return {
    [name]: comparing(eq, value, field),
    [`${name}From`]: comparing(gte, value, field),
    [`${name}To`]: comparing(lte, value, field),
  };
}

function filtersOfField(
  name: string,
  field: Field,
  column: PgColumn,
  indexed: boolean,
): Record<string, Filter> {
  switch (field.kind) {
    case 'data':
    case 'secret':
    case 'table':
      return {};
    case 'text':
      // Matching a part of a personal value would let anyone spell it out, unlogged.
      return {
        [name]:
          field.exact || field.personal
            ? equalling(column, field)
            : containing([column], indexed && field.search),
      };
    case 'longText':
    case 'richText':
      return { [name]: containing([column]) };
    case 'number':
    case 'money':
    case 'date':
      return ranging(name, field, sql`${column}`);
    case 'moment':
      return during(name, field, column);
    case 'flag':
      return { [name]: whether(sql`${column}`) };
    case 'image':
    case 'files':
    case 'video':
    case 'audio':
      return { [name]: whether(sql`(coalesce(${column}, '[]') <> '[]')`) };
    case 'region': {
      const anyLevel = { ...field, anyLevel: true };
      return { [name]: (written) => inRegion(column, String(parseValue(anyLevel, written, name))) };
    }
    case 'choice':
    case 'reference':
      return { [name]: (written) => inArray(column, parseValues(field, written, name)) };
    case 'choices':
    case 'references': {
      const item: Field =
        'choices' in field ? { kind: 'choice', label: field.label, choices: field.choices } : ID;
      return { [name]: (written) => arrayOverlaps(column, parseValues(item, written, name)) };
    }
  }
}

function filtersOfDerived(name: string, field: DerivedField, value: SQL): Record<string, Filter> {
  return field.kind === 'choice'
    ? { [name]: (written) => inArray(value, parseValues(field, written, name)) }
    : ranging(name, field, value);
}

/**
 * The filters on the chosen fields, with `ids`, and `keyword` over the `searched` columns.
 * `indexed` searches through a large list's indexes.
 */
export function listFilters(
  table: PgTable,
  fields: readonly [string, Field][],
  searched: readonly (PgColumn | SQL)[],
  indexed: boolean = false,
): Record<string, Filter> {
  const filters = fields
    .filter(([, { kind }]) => kind !== 'table')
    .flatMap(([name, field]) =>
      Object.entries(
        isDerived(field)
          ? filtersOfDerived(name, field, sql`${valueIn(table, name, field)}`)
          : filtersOfField(name, field, columnIn(table, name), indexed),
      ),
    );
  return {
    ...Object.fromEntries(filters),
    keyword: containing(searched, indexed),
    ids: (written, parameter) =>
      inArray(columnIn(table, 'id'), parseValues(ID, written, parameter)),
  };
}

export type Parameters = Readonly<Record<string, string>>;

export const UNKNOWN_PARAMETER: Label = ['未知参数', 'Unknown parameter'];

export const PAGING = {
  page: number(['页码', 'Page'], { decimals: 0, min: 1, max: MAX_PAGE }),
  perPage: number(['每页条数', 'Page size'], { decimals: 0, min: 1, max: MAX_PAGE_SIZE }),
};

export interface Slice {
  readonly where: SQL | undefined;
  /** The names of the filters that were given. */
  readonly filtered: readonly string[];
  readonly limit: number;
  readonly offset: number;
}

/** Reads `page`, `perPage` and the filters, refusing any parameter that is none of them. */
export function parseSlice(parameters: Parameters, filters: Record<string, Filter>): Slice {
  const { page = '', perPage = '', ...given } = parameters;
  refuseUnknown(given, Object.keys(filters), UNKNOWN_PARAMETER);
  const { values, problems } = validate(PAGING, {
    page: asNumber(page),
    perPage: asNumber(perPage),
  });
  refuseProblems(problems, PAGING);
  const limit = Number(values.perPage ?? DEFAULT_PAGE_SIZE);
  return {
    where: and(...Object.entries(given).map(([name, written]) => filters[name]?.(written, name))),
    filtered: Object.keys(given),
    limit,
    offset: (Number(values.page ?? 1) - 1) * limit,
  };
}
