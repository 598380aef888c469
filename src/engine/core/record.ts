// The rules that concern a whole row: which fields apply, their defaults, and who may set them.
import {
  isWithin,
  plainText,
  remembered,
  type Edition,
  type Enumeration,
  type Label,
} from '@/config';
import { inRow, isTable, rowsIn, type TableField } from './childTable';
import { failedTest, type Condition } from './conditions';
import { isDerived } from './derived';
import { isReferring, type ChoiceField, type Field, type Fields } from './fields';
import { emptyValue, isEmpty, isPlainObject, parseField } from './parse';
import { canSet, isGranted, scopeFields, type Viewer } from './permissions';
import type { Problems } from './problems';
import type { Resource, Values } from './resource';

export function only<Value>(
  values: Readonly<Record<string, Value>>,
  keep: (name: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(
    Object.keys(values)
      .filter((name) => keep(name))
      .map((name) => [name, values[name] as Value]),
  );
}

export function inEdition(field: Field, edition: Edition): boolean {
  return field.edition === undefined || field.edition === edition;
}

/** Whether every row has a value for it. */
export function isAlwaysFilled(field: Field | undefined): boolean {
  return field?.required === true && !field.when && !field.edition;
}

/** The names of the fields that these references lie `within`. */
export function widerFieldNames(fields: Fields): string[] {
  return Object.values(fields)
    .filter(isReferring)
    .flatMap(({ within = {} }) => Object.values(within));
}

/** Whether a field's or an action's `when` holds for these values. */
export function applies({ when }: { readonly when?: Condition }, values: Values): boolean {
  return !when || !failedTest(when, values);
}

export function offeredChoices(field: ChoiceField, viewer: Viewer): Enumeration {
  return field.choices.filter(({ value }) => {
    const grants = field.reserved?.[value];
    return grants === undefined || isGranted(viewer, grants);
  });
}

/** A resource, or the columns of a child table. */
type Shape = Pick<Resource, 'fields'> & Partial<Pick<Resource, 'access'>>;

function defaultOf(resource: Shape, name: string, field: Field, viewer?: Viewer): unknown {
  const scope = scopeFields(resource.access?.scope ?? 'shared');
  if (viewer && name === scope.hospital) {
    return viewer.hospitalId;
  }
  if (viewer && name === scope.editions) {
    return field.kind === 'choice' ? viewer.edition : [viewer.edition];
  }
  return field.default ?? emptyValue(field);
}

/** What a new row starts with: the declared defaults, the user's hospital, the current edition. */
export function newRowValues(resource: Shape, viewer?: Viewer): Values {
  return Object.fromEntries(
    entriesOf(resource.fields).map(([name, field]) => [
      name,
      defaultOf(resource, name, field, viewer),
    ]),
  );
}

/** A file is known by its key, since its address changes. */
function identity(value: unknown): unknown {
  if (value instanceof Date) {
    return value.toJSON();
  }
  return isPlainObject(value) && 'mime' in value && 'key' in value ? value.key : value;
}

/** As JSON, but in any order of keys, since the database reorders them. */
function isAlike(first: unknown, second: unknown): boolean {
  const [one, other] = [identity(first), identity(second)] as [Values, Values];
  if (one === other || !one || !other || typeof one !== 'object' || typeof other !== 'object') {
    return one === other;
  }
  return (
    Array.isArray(one) === Array.isArray(other) &&
    Object.keys(one).every((key) => isAlike(one[key], other[key])) &&
    Object.keys(other).every((key) => other[key] === undefined || Object.hasOwn(one, key))
  );
}

export function sameValue(one: unknown, other: unknown): boolean {
  return (
    one === other || (typeof one === 'object' && typeof other === 'object' && isAlike(one, other))
  );
}

interface Validated {
  /** Every field's value as it would be stored, leaving out those with a problem. */
  readonly values: Values;
  readonly problems: Problems;
}

/** Listing the fields anew for each row would take longer than checking an import's rows. */
export const entriesOf = remembered((fields: Fields): [string, Field][] => Object.entries(fields));

function outOfOrder(fields: Fields, values: Values): Problems {
  const problems: Problems = {};
  for (const [name, field] of entriesOf(fields)) {
    const other = 'atLeast' in field ? field.atLeast : undefined;
    if (!other || isEmpty(values[name]) || isEmpty(values[other])) {
      continue;
    }
    const inTime = field.kind === 'date' || field.kind === 'moment';
    const rank = inTime ? String : Number;
    if (rank(values[name]) < rank(values[other])) {
      const [zh, en] = fields[other]?.label ?? [other, other];
      problems[name] = inTime
        ? [`不能早于${zh}`, `Cannot be before the ${en.toLowerCase()}`]
        : [`不能小于${zh}`, `Cannot be less than the ${en.toLowerCase()}`];
    }
  }
  return problems;
}

/** Marks each row that repeats an earlier one's key. Keys with an empty part never clash. */
function repeats(name: string, key: readonly string[], rows: readonly Values[]): Problems {
  const texts = rows.map((row) =>
    key.some((column) => isEmpty(row[column]))
      ? undefined
      : plainText(JSON.stringify(key.map((column) => row[column]))),
  );
  const problems: Problems = {};
  texts.forEach((text, index) => {
    const first = texts.indexOf(text) + 1;
    if (text && first <= index) {
      problems[`${name}.${index}.${key.at(-1)}`] = [`与第${first}行重复`, `Repeats row ${first}`];
    }
  });
  return problems;
}

/** A stored row keeps its id and its names, so that an unchanged one is the same value as before. */
function validateRows(name: string, field: TableField, given: unknown, viewer?: Viewer): Validated {
  const problems: Problems = {};
  const rows = rowsIn(given).map((row, index) => {
    const checked = validate(field.columns, row, viewer);
    Object.assign(problems, inRow(name, index, checked.problems));
    return row.id ? { id: row.id, ...checked.values, names: row.names } : checked.values;
  });
  (field.unique ?? []).forEach((key) => Object.assign(problems, repeats(name, key, rows)));
  return { values: { [name]: rows }, problems };
}

const optional = remembered((field: Field): Field => ({ ...field, required: false }));

/** Checks a whole row. Without a viewer, the fields of both editions are checked. */
export function validate(fields: Fields, given: Values, viewer?: Viewer): Validated {
  const values: Values = {};
  const problems: Problems = {};
  for (const [name, field] of entriesOf(fields)) {
    if (isDerived(field)) {
      // It has no rules of its own, but another field's `atLeast` may name it.
      values[name] = given[name] ?? null;
      continue;
    }
    const unasked = field.computed || (viewer && !inEdition(field, viewer.edition));
    const asked = unasked && field.required ? optional(field) : field;
    const parsed = applies(field, given)
      ? parseField(asked, given[name])
      : { value: emptyValue(field), problem: undefined };
    if (parsed.problem) {
      problems[name] = parsed.problem;
    } else if (isTable(field)) {
      const rows = validateRows(name, field, parsed.value, viewer);
      Object.assign(values, rows.values);
      Object.assign(problems, rows.problems);
    } else {
      values[name] = parsed.value;
    }
  }
  return { values, problems: { ...problems, ...outOfOrder(fields, values) } };
}

function forbiddenValue(field: Field, value: unknown, viewer: Viewer): Label | undefined {
  if (field.kind === 'choice' && value !== null) {
    const offered = offeredChoices(field, viewer).some((choice) => choice.value === value);
    return offered ? undefined : ['您无权选择此项', 'You may not choose this'];
  }
  if (field.kind === 'region' && !field.anywhere && typeof value === 'string') {
    return isWithin(value, viewer.territory)
      ? undefined
      : ['超出您的管辖范围', 'Outside your territory'];
  }
  return undefined;
}

/** The changes, among valid values, that this user may not make. `before` is absent on creation. */
export function forbiddenChanges(
  resource: Shape,
  values: Values,
  viewer: Viewer,
  before?: Values,
): Problems {
  const problems: Problems = {};
  for (const [name, field] of entriesOf(resource.fields)) {
    const value = values[name];
    const had = before && applies(field, before) ? before[name] : undefined;
    if (!(name in values) || isDerived(field) || !applies(field, values) || sameValue(value, had)) {
      continue;
    }
    const keepsDefault =
      had === undefined && sameValue(value, defaultOf(resource, name, field, viewer));
    const dropsEdition =
      name === scopeFields(resource.access?.scope ?? 'shared').editions &&
      Array.isArray(value) &&
      !value.includes(viewer.edition);
    let problem = forbiddenValue(field, value, viewer);
    if (!keepsDefault && !canSet(viewer, field, before ? 'update' : 'create')) {
      problem = field.fixed
        ? ['创建后不能修改', 'Cannot be changed once created']
        : ['您无权修改此项', 'You may not change this'];
    } else if (dropsEdition) {
      problem = ['必须包含当前版本', 'Must include the current edition'];
    }
    if (problem) {
      problems[name] = problem;
    } else if (isTable(field)) {
      rowsIn(value).forEach((row, index) => {
        const stored = rowsIn(had).find(({ id }) => id === row.id);
        const forbidden = forbiddenChanges({ fields: field.columns }, row, viewer, stored);
        Object.assign(problems, inRow(name, index, forbidden));
      });
    }
  }
  return problems;
}
