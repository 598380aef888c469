import { isPersonal } from './fields';
import type { Resource, Values } from './resource';

/** Keeps enough to tell two apart, and hides an ID number's birth date. */
export function mask(text: string): string {
  const [head, tail] = text.length >= 11 ? [3, 4] : [0, 2];
  return (
    text.slice(0, head) + '*'.repeat(Math.max(1, text.length - head - tail)) + text.slice(-tail)
  );
}

export function personalFieldsOf({ fields }: Resource): string[] {
  return Object.entries(fields).flatMap(([name, field]) => (isPersonal(field) ? name : []));
}

export function masked<Row extends Values>(resource: Resource, row: Row): Row {
  const masks = personalFieldsOf(resource).map((name): [string, unknown] => [
    name,
    typeof row[name] === 'string' ? mask(row[name]) : row[name],
  ]);
  return { ...row, ...Object.fromEntries(masks) };
}
