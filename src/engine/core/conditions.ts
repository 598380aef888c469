import { findChoice, remembered, today, type Label } from '@/config';
import type { Field, Fields } from './fields';
import { isEmpty } from './parse';
import type { Catalogue, Resource, Values } from './resource';

export type Scalar = number | string | boolean;

/** One value, or a list of them. */
export type Wanted = Scalar | readonly Scalar[];

/** Any value, no value, or a date that in China is today, before it or after it. */
const WORDS = ['filled', 'empty', 'today', 'past', 'future'] as const;

export type TestWord = (typeof WORDS)[number];

/**
 * Holds while each named field passes its test, as in `{ status: [1], arrivedAt: 'empty' }`. A name
 * such as `trainingId.status` is a field of the row's parent, the target of that reference.
 */
export type Condition = Readonly<Record<string, Wanted>>;

export function isWord(test: Wanted): test is TestWord {
  return WORDS.some((word) => word === test);
}

export function listed(wanted: Wanted): readonly Scalar[] {
  return typeof wanted === 'object' ? wanted : [wanted];
}

/** A reference's `where`, as a condition on its target. No text in it is taken for a word. */
export function conditionFrom(
  where: Readonly<Record<string, Wanted>> = {},
): Record<string, readonly Scalar[]> {
  return Object.fromEntries(Object.entries(where).map(([name, wanted]) => [name, listed(wanted)]));
}

function passes(test: Wanted, value: unknown): boolean {
  if (!isWord(test)) {
    return listed(test).some((accepted) => accepted === value);
  }
  if (isEmpty(value)) {
    return test === 'empty';
  }
  const day = value === today() ? 'today' : String(value) < today() ? 'past' : 'future';
  return test === 'filled' || test === day;
}

/** The first test that the row fails. A row that has no parent passes those on a parent. */
export function failedTest(condition: Condition, row: Values): [string, Wanted] | undefined {
  return Object.entries(condition).find(([name, test]) => {
    const dot = name.indexOf('.');
    return !(dot > 0 && isEmpty(row[name.slice(0, dot)])) && !passes(test, row[name]);
  });
}

export interface ParentField {
  /** As a condition writes it. Rows carry the parent's value under this key. */
  readonly key: string;
  readonly reference: string;
  readonly theirs: string;
}

export function parentsIn(conditions: readonly (Condition | undefined)[]): ParentField[] {
  return [...new Set(conditions.flatMap((each) => Object.keys(each ?? {})))].flatMap((key) => {
    const [, reference, theirs = ''] = /^(\w+)\.(.*)$/.exec(key) ?? [];
    return reference ? { key, reference, theirs } : [];
  });
}

/** The parents' fields that decide whether a row may be edited, deleted or acted on. */
export const parentFields = remembered(({ access, actions }: Resource): ParentField[] =>
  parentsIn([
    access.when?.update,
    access.when?.delete,
    ...Object.values(actions).map(({ when }) => when),
  ]),
);

/** What a parent must be for its children to be edited, and so to be given another. */
export function openParent(resource: Resource, name: string): Condition {
  const { update = {} } = resource.access.when ?? {};
  return Object.fromEntries(
    parentFields(resource).flatMap(({ key, reference, theirs }) =>
      reference === name && update[key] !== undefined ? [[theirs, update[key]]] : [],
    ),
  );
}

/** The resource's fields, and those of its parents that its conditions name. */
export function testedFields(resource: Resource, catalogue: Pick<Catalogue, 'all'>): Fields {
  return withParents(resource.fields, parentFields(resource), catalogue);
}

export function withParents(
  own: Fields,
  parents: readonly ParentField[],
  { all }: Pick<Catalogue, 'all'>,
): Fields {
  const fields: Record<string, Field> = { ...own };
  for (const { key, reference, theirs } of parents) {
    const ours = own[reference];
    const target = ours?.kind === 'reference' ? ours.target : undefined;
    const field = all.find(({ name }) => name === target)?.fields[theirs];
    if (ours && field) {
      const [zh, en] = field.label;
      const label: Label = [`${ours.label[0]}的${zh}`, `${ours.label[1]}: ${en.toLowerCase()}`];
      fields[key] = { ...field, label };
    }
  }
  return fields;
}

function wordFor(field: Field, value: unknown): Label | undefined {
  if (field.kind === 'flag') {
    return field.words?.[value ? 'on' : 'off'];
  }
  return field.kind === 'choice' ? findChoice(field.choices, value)?.label : undefined;
}

function failure(field: Field, test: Wanted, value: unknown): Label {
  const [zh, en] = [field.label[0], `“${field.label[1]}”`];
  const word = wordFor(field, value);
  if (isEmpty(value)) {
    return [`${zh}为空`, `${en} is empty`];
  }
  if (test === 'empty') {
    return [`已有${zh}`, `${en} is set already`];
  }
  if (test === 'today') {
    return [`${zh}不是今天`, `${en} is not today`];
  }
  return word
    ? [`${zh}为“${word[0]}”`, `${en} is “${word[1]}”`]
    : [`${zh}不符合条件`, `${en} does not allow it`];
}

/** Why the condition does not hold for this row, if it does not. */
export function whyNot(
  condition: Condition | undefined,
  fields: Fields,
  row: Values,
): Label | undefined {
  const [name = '', test = []] = failedTest(condition ?? {}, row) ?? [];
  return fields[name] && failure(fields[name], test, row[name]);
}
