import { findChoice, today, type Label } from '@/config';
import type { Field, Fields } from './fields';
import { isEmpty } from './parse';
import type { Values } from './resource';

export type Scalar = number | string | boolean;

/** The values that pass, or: any value, no value, or today's date in China. */
type Test = readonly Scalar[] | 'filled' | 'empty' | 'today';

/** Holds while each named field passes its test, as in `{ status: [1], arrivedAt: 'empty' }`. */
export type Condition = Readonly<Record<string, Test>>;

/** A reference's `where`, as a condition on its target. */
export function conditionFrom(values: Readonly<Record<string, Scalar>> = {}): Condition {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value]]));
}

export function passes(test: Test, value: unknown): boolean {
  if (typeof test !== 'string') {
    return test.some((accepted) => accepted === value);
  }
  return test === 'today' ? value === today() : isEmpty(value) === (test === 'empty');
}

function wordFor(field: Field, value: unknown): Label | undefined {
  if (field.kind === 'flag') {
    return field.words?.[value ? 'on' : 'off'];
  }
  return field.kind === 'choice' ? findChoice(field.choices, value)?.label : undefined;
}

function failure(field: Field, test: Test, value: unknown): Label {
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
  const [name = '', test] =
    Object.entries(condition ?? {}).find(([each, its]) => !passes(its, row[each])) ?? [];
  return test && fields[name] && failure(fields[name], test, row[name]);
}
