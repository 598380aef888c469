// JSON Schemas for fields, and for the rows and bodies that are made of them.
import { MAX_INTEGER, type Enumeration, REGION_CODE } from '@/config';
import { isTable, type TableField } from '../childTable';
import { parentFields, testedFields } from '../conditions';
import { isMultiple, type Field, type Fields } from '../fields';
import { isAlwaysFilled, widerFieldNames } from '../record';
import { borrowsName, fieldNames, type Catalogue, type Resource } from '../resource';
import { reviewFields } from '../review/fieldRules';
import { isSecret } from '../sensitive';

export type Schema = Readonly<Record<string, unknown>>;

/** An answer's value, or a write's, which may be looser. */
type Side = 'read' | 'write';

export const TEXT: Schema = { type: 'string' };
export const ID: Schema = { type: 'integer', minimum: 1, maximum: MAX_INTEGER };
export const MOMENT: Schema = { type: 'string', format: 'date-time' };

export function named(name: string): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

export function listOf(items: Schema): Schema {
  return { type: 'array', items };
}

export function objectOf(
  properties: Readonly<Record<string, Schema>>,
  required: readonly string[] = Object.keys(properties),
): Schema {
  return { type: 'object', properties, required };
}

export function orNull(schema: Schema): Schema {
  return { anyOf: [schema, { type: 'null' }] };
}

function oneOf(choices: Enumeration): Schema {
  return { oneOf: choices.map(({ value, label }) => ({ const: value, title: label[1] })) };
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
      const description = [kind, ...rules].map((rule) => rule?.[1]).join('; ');
      const schema = { title: field.label[1], description, ...valueSchema(field, side, resources) };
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
    title: label[1],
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
