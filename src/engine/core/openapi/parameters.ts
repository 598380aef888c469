// The query parameters of lists.
import { DEFAULT_PAGE_SIZE, MAX_PAGE, MAX_PAGE_SIZE } from '@/config';
import { isPersonal, isSortable, type Field } from '../fields';
import { fieldNames, STAMP_LABELS, type Resource } from '../resource';
import { FIRST_CURSOR } from '../wire';
import { described, ID, itemSchema, listOf, MOMENT, TEXT, type Schema } from './schemas';

type Parameter = readonly [name: string, schema: Schema];

function parameter(name: string, schema: Schema, description: string): Parameter {
  return [name, described(schema, description)];
}

export const PAGING = {
  page: { ...ID, maximum: MAX_PAGE, default: 1, description: 'From 1' },
  perPage: {
    ...ID,
    maximum: MAX_PAGE_SIZE,
    default: DEFAULT_PAGE_SIZE,
    description: 'Rows a page',
  },
};

const IDS = parameter('ids', { ...listOf(ID), maxItems: MAX_PAGE_SIZE }, 'Only these rows');
const KEYWORD = parameter('keyword', TEXT, 'Contained in any of the searched fields');
const CURSOR = parameter(
  'cursor',
  TEXT,
  `In place of \`page\`: \`${FIRST_CURSOR}\`, then each answer's \`next\``,
);
const REVEAL = parameter(
  'reveal',
  { enum: ['false', 'true', 'export'] },
  'Gives personal fields unmasked, which is logged. `export` is logged as an export',
);

function range(name: string, schema: Schema): Parameter[] {
  return [
    parameter(name, schema, 'Equals'),
    parameter(`${name}From`, schema, 'At least'),
    parameter(`${name}To`, schema, 'At most'),
  ];
}

function filtersOn(name: string, field: Field): Parameter[] {
  const item = itemSchema(field, 'write');
  switch (field.kind) {
    case 'data':
    case 'secret':
    case 'table':
      return [];
    case 'text':
      return [parameter(name, TEXT, field.exact || isPersonal(field) ? 'Equals' : 'Contains')];
    case 'longText':
    case 'richText':
      return [parameter(name, TEXT, 'Contains')];
    case 'number':
    case 'money':
      return range(name, { type: 'number' });
    case 'date':
      return range(name, item);
    case 'moment':
      return range(name, { anyOf: [{ ...TEXT, format: 'date' }, MOMENT] });
    case 'flag':
      return [parameter(name, item, 'Equals')];
    case 'image':
    case 'files':
    case 'video':
    case 'audio':
      return [parameter(name, { type: 'boolean' }, 'Has a file')];
    case 'region':
      return [parameter(name, item, 'Lies within')];
    case 'choice':
    case 'choices':
    case 'reference':
    case 'references':
      return [parameter(name, listOf(item), 'Any of')];
  }
}

function order({ fields, list, log }: Resource): Parameter {
  const names = log ? ['at'] : [...fieldNames(fields, isSortable), ...Object.keys(STAMP_LABELS)];
  const schema = { enum: names.flatMap((name) => [`+${name}`, `-${name}`]), default: list.order };
  return parameter('order', schema, 'Ties are broken by id');
}

export function filterParameters({ fields, list, log }: Resource): Record<string, Schema> {
  const filters = Object.entries(fields)
    .filter(([name]) => !log || list.filters.includes(name))
    .flatMap(([name, field]) => filtersOn(name, field))
    // A field named `order` cannot be filtered on by that name.
    .filter(([name]) => name !== 'order');
  return Object.fromEntries([...(log ? [] : [KEYWORD]), IDS, ...filters]);
}

export function listParameters(resource: Resource): Record<string, Schema> {
  const cursor = resource.log ? [] : [CURSOR];
  const arranging = Object.fromEntries([order(resource), ...cursor, REVEAL]);
  return { ...PAGING, ...arranging, ...filterParameters(resource) };
}

export function lookupParameters({ fields }: Resource): Record<string, Schema> {
  return Object.fromEntries([
    ...Object.entries(PAGING),
    parameter('keyword', TEXT, 'Contained in the name'),
    IDS,
    parameter('wide', { type: 'boolean' }, 'Also the names that may be seen beyond the scope'),
    ...Object.entries(fields).flatMap(([name, field]) =>
      field.kind === 'reference' ? filtersOn(name, field) : [],
    ),
  ]);
}
