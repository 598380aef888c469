import { remembered } from '../../config/collections';
import { isPersonal } from './fields';
import type { Resource, Values } from './resource';

const ID_CARD_LENGTH = 18;

/** An ID number keeps only its city: lists show the birth date, and its end would give the rest. */
export function mask(text: string): string {
  const [head, tail] =
    text.length === ID_CARD_LENGTH ? [4, 0] : text.length >= 11 ? [3, 4] : [0, 2];
  return (
    text.slice(0, head) +
    '*'.repeat(Math.max(1, text.length - head - tail)) +
    text.slice(text.length - tail)
  );
}

export const personalFieldsOf = remembered(({ fields }: Resource): string[] =>
  Object.entries(fields).flatMap(([name, field]) => (isPersonal(field) ? name : [])),
);

export function masked<Row extends Values>(resource: Resource, row: Row): Row {
  const masks = personalFieldsOf(resource).map((name): [string, unknown] => [
    name,
    typeof row[name] === 'string' ? mask(row[name]) : row[name],
  ]);
  return { ...row, ...Object.fromEntries(masks) };
}
