import type { Field } from '../core/fields';
import { parseField } from '../core/parse';
import type { Resource, Values } from '../core/resource';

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
    // A list can be filtered by any of several choices, as in `status=2,3`.
    const texts = field.kind === 'choice' ? text?.split(',') : [text];
    const values = (texts ?? []).flatMap((one) =>
      one ? (parseField(field, valueOf(field, one)).value ?? []) : [],
    );
    return values.length === 0 ? [] : [[name, values.length > 1 ? values : values[0]]];
  });
  return Object.fromEntries(entries);
}
