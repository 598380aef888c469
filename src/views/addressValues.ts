import type { Field } from '../manifest/fields';
import { parseField } from '../manifest/parse';
import type { Resource, Values } from '../manifest/resource';

function valueOf(field: Field, text: string): unknown {
  switch (field.kind) {
    case 'choice':
      return field.choices.find(({ value }) => String(value) === text)?.value;
    case 'number':
    case 'reference':
      return Number(text);
    default:
      return text;
  }
}

/** The values that an address's parameters give to the fields they name. Bad ones are left out. */
export function valuesInAddress(
  { fields }: Resource,
  parameters: Readonly<Record<string, string | undefined>>,
): Values {
  const entries = Object.entries(fields).flatMap(([name, field]): [string, unknown][] => {
    const text = parameters[name];
    const value = text ? parseField(field, valueOf(field, text)).value : null;
    return value === null || value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}
