// JSON Schemas for fields, and for the rows and bodies that are made of them.
import {
  joinWithSemicolons,
  MAX_INTEGER,
  REGION_CODE,
  type Enumeration,
  type Label,
} from '@/config';
import { isTable, type TableField } from '../childTable';
import { parentFields, testedFields } from '../conditions';
import { isMultiple, type Field, type Fields } from '../fields';
import { isAlwaysFilled, widerFieldNames } from '../record';
import { borrowsName, fieldNames, type Catalogue, type Resource, type Values } from '../resource';
import { reviewFields } from '../review/fieldRules';
import { isSecret } from '../sensitive';
import type { Page } from '../wire';

export type Schema = Readonly<Record<string, unknown>>;

/** An answer's value, or a write's, which may be looser. */
type Side = 'read' | 'write';

/** A schema that knows its values' type, so that a handler which answers another does not compile. */
export type Shape<Data> = Schema & { readonly '~type'?: Data };

export const TEXT: Shape<string> = { type: 'string' };
export const FLAG: Shape<boolean> = { type: 'boolean' };
export const COUNT: Shape<number> = { type: 'integer', minimum: 0 };
export const NOTHING: Shape<void> = { type: 'null' };
export const ID: Shape<number> = { type: 'integer', minimum: 1, maximum: MAX_INTEGER };
export const IDS = listOf(ID);
export const MOMENT: Schema = { type: 'string', format: 'date-time' };

export function named(name: string): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

/** The schema of a type. `npm run docs` writes it into shapes.json, under this name. */
export function shape<Data>(name: string): Shape<Data> {
  return named(name);
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function rowOf({ name }: Resource): Shape<Values> {
  return named(`${capitalised(name)}Row`);
}

/** What a write may say of a row. */
export function valuesOf({ name }: Resource): Schema {
  return named(`${capitalised(name)}Values`);
}

export function described(schema: Schema, description: string): Schema {
  return { ...schema, description };
}

export function listOf<Item>(items: Shape<Item>): Shape<readonly Item[]> {
  return { type: 'array', items };
}

export function pageOf<Item>(
  item: Shape<Item>,
  optional: Record<string, Schema> = {},
): Shape<Page<Item>> {
  return objectOf({ list: listOf(item), total: COUNT, ...optional }, ['list', 'total']);
}

/** A body that `parseTexts` reads. */
export function textsOf(required: readonly string[], optional: readonly string[] = []): Schema {
  const names = [...required, ...optional];
  return objectOf(Object.fromEntries(names.map((name) => [name, TEXT])), required);
}

export function objectOf(
  properties: Readonly<Record<string, Schema>>,
  required: readonly string[] = Object.keys(properties),
): Schema {
  return { type: 'object', properties, required };
}

export function orNull<Data>(schema: Shape<Data>): Shape<Data | null | undefined> {
  return { anyOf: [schema, { type: 'null' }] };
}

/** In English, with the Chinese beside it for the API page. */
export function titled([zh, title]: Label, rules?: Label): Schema {
  return { title, description: rules?.[1], 'x-zh': { title: zh, description: rules?.[0] } };
}

function oneOf(choices: Enumeration): Schema {
  return { oneOf: choices.map(({ value, label }) => ({ const: value, ...titled(label) })) };
}

/** One value of the field; for a list, one item. */
export function itemSchema(field: Field, side: Side): Schema {
  switch (field.kind) {
    case 'text':
    case 'longText':
    case 'secret':
      return { ...TEXT, minLength: field.min, maxLength: field.max };
    case 'richText':
      return { ...TEXT, maxLength: field.max, contentMediaType: 'text/html' };
    case 'number':
      return {
        type: field.decimals === 0 ? 'integer' : 'number',
        minimum: field.min,
        maximum: field.max,
      };
    case 'money':
      return side === 'read'
        ? { ...TEXT, pattern: '^-?\\d+\\.\\d\\d$' }
        : { type: ['string', 'number'], pattern: '^-?\\d+(\\.\\d{0,2})?$' };
    case 'flag':
      return { type: 'boolean' };
    case 'date':
      return { ...TEXT, format: 'date' };
    case 'moment':
      return MOMENT;
    case 'data':
    case 'table':
      return { type: 'object' };
    case 'choice':
    case 'choices':
      return oneOf(field.choices);
    case 'region':
      return { ...TEXT, pattern: REGION_CODE.source };
    case 'reference':
    case 'references':
      return ID;
    case 'image':
    case 'files':
    case 'video':
    case 'audio':
      return named(side === 'read' ? 'File' : 'FileKey');
  }
}

const NAMES: Schema = {
  description: 'What each reference and region is called',
  type: 'object',
  additionalProperties: { anyOf: [TEXT, listOf(TEXT), { type: 'null' }] },
};

function childRowSchema({ columns }: TableField, side: Side, resources: Catalogue): Schema {
  const cells = fieldSchemas(columns, side, resources);
  const id = {
    ...ID,
    description: 'A stored row keeps the cells that are left out. A new row has no id',
  };
  return side === 'read'
    ? objectOf({ id: ID, ...cells, names: NAMES })
    : objectOf({ id, ...cells }, []);
}

function valueSchema(field: Field, side: Side, resources: Catalogue): Schema {
  const item = isTable(field) ? childRowSchema(field, side, resources) : itemSchema(field, side);
  if (isMultiple(field)) {
    return { ...listOf(item), maxItems: 'max' in field ? field.max : undefined };
  }
  // An edit that leaves a secret empty keeps it.
  const filled = field.kind === 'flag' || (isAlwaysFilled(field) && !isSecret(field));
  return filled ? item : orNull(item);
}

/** Each field's schema, described by the review's rules, which say more than a schema can. */
export function fieldSchemas(
  fields: Fields,
  side: Side,
  resources: Catalogue,
  others?: Fields,
): Record<string, Schema> {
  const reviews = reviewFields(fields, resources, others);
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, field]) => {
      const { kind, rules = [] } = reviews.find((review) => review.name === name) ?? {};
      const words = titled(field.label, joinWithSemicolons(kind ? [kind, ...rules] : []));
      const schema = { ...words, ...valueSchema(field, side, resources) };
      return (side === 'read' ? isSecret(field) : field.computed) ? [] : [[name, schema]];
    }),
  );
}

/** What a new row cannot do without. The server fills in defaults, and whatever a reference implies. */
export function requiredNames(fields: Fields, implied: readonly unknown[] = []): string[] {
  const filledIn = [...widerFieldNames(fields), ...implied];
  return fieldNames(
    fields,
    (field) => isAlwaysFilled(field) && !field.computed && field.default === undefined,
  ).filter((name) => !filledIn.includes(name));
}

/** The key that a list's answer has if its manifest asks for totals. */
export function totalsSchema({ fields, list: { totals } }: Resource): Record<string, Schema> {
  const sums = Object.entries(fields)
    .filter(([name]) => totals?.includes(name))
    .map(
      ([name, { kind }]) => [name, orNull(kind === 'money' ? TEXT : { type: 'number' })] as const,
    );
  const description = 'Over all the rows that match, on whatever page';
  return totals ? { totals: { description, ...objectOf(Object.fromEntries(sums)) } } : {};
}

export function rowSchema(resource: Resource, resources: Catalogue): Schema {
  const { fields, label } = resource;
  const tested = testedFields(resource, resources);
  const ofParents = parentFields(resource).flatMap(({ key }) =>
    tested[key] ? [[key, orNull(itemSchema(tested[key], 'read'))] as const] : [],
  );
  return {
    ...titled(label),
    ...objectOf({
      id: ID,
      ...fieldSchemas(fields, 'read', resources),
      ...Object.fromEntries(ofParents),
      ...(borrowsName(resource) && { name: TEXT }),
      version: ID,
      createdAt: MOMENT,
      createdBy: TEXT,
      updatedAt: MOMENT,
      updatedBy: TEXT,
      displayName: TEXT,
      names: NAMES,
    }),
  };
}
