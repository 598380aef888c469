// Which fields a screen shows, how they depend on each other, and what an address says of them.
import { isDerived, rulesOf } from '../../core/derived';
import { isReferring, type Field, type Fields } from '../../core/fields';
import { isEmpty, parseField } from '../../core/parse';
import type { Viewer } from '../../core/permissions';
import { applies, inEdition } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';

export type NamedField = readonly [name: string, field: Field];

/** The names of the fields, or `id`, that narrow a reference's choices. */
function parentFields(field: Field): string[] {
  return isReferring(field) ? Object.values(field.within ?? {}) : [];
}

type Shape = Pick<Resource, 'fields'>;

function visibleFields({ fields }: Shape, viewer: Viewer): NamedField[] {
  return Object.entries(fields).filter(
    ([, field]) => !field.hidden && inEdition(field, viewer.edition),
  );
}

/** The fields whose values this user's screens can show. */
export function shownFields(resource: Shape, viewer: Viewer): NamedField[] {
  return visibleFields(resource, viewer).filter(([, field]) => !isSecret(field));
}

/** A reference whose choices depend on the row's own id has none until the row is saved. */
function appliesToRow(field: Field, row: Values): boolean {
  return applies(field, row) && (row.id !== undefined || !parentFields(field).includes('id'));
}

/** The shown fields, but for those that a state stands in place of. */
export function listedFields(resource: Shape, viewer: Viewer): NamedField[] {
  const replaced = Object.values(resource.fields).map((field) => rulesOf(field)?.inPlaceOf);
  return shownFields(resource, viewer).filter(([name]) => !replaced.includes(name));
}

/** The listed fields that apply to one row. */
export function fieldsOfRow(resource: Resource, viewer: Viewer, row: Values): NamedField[] {
  return listedFields(resource, viewer).filter(([, field]) => appliesToRow(field, row));
}

/** The fields of a row that its form has an input for. */
export function inputsOfRow(resource: Shape, viewer: Viewer, row: Values): NamedField[] {
  return visibleFields(resource, viewer).filter(
    ([, field]) => !field.computed && appliesToRow(field, row),
  );
}

/** The derived fields that a row's form shows. A new row has no children yet to count. */
export function figuresOfRow(resource: Resource, viewer: Viewer, row: Values): NamedField[] {
  return visibleFields(resource, viewer).filter(
    ([, field]) =>
      isDerived(field) &&
      !('rules' in field.derived) &&
      (row.id !== undefined ||
        'formula' in field.derived ||
        field.derived.children in resource.fields),
  );
}

/** The fields whose choices follow `name`, directly or not. */
export function dependentFields(fields: Fields, name: string): string[] {
  return Object.entries(fields)
    .filter(([, field]) => parentFields(field).includes(name))
    .flatMap(([child]) => [child, ...dependentFields(fields, child)]);
}

/** The one of `fields` that has to be filled in before `field` can be. */
export function awaitedField(
  fields: readonly NamedField[],
  field: Field,
  values: Values,
): Field | undefined {
  return fields.find(
    ([name, { required }]) =>
      required && parentFields(field).includes(name) && isEmpty(values[name]),
  )?.[1];
}

function fromAddressText(field: Field, text: string): unknown {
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
      one ? (parseField(field, fromAddressText(field, one)).value ?? []) : [],
    );
    return values.length === 0 ? [] : [[name, values.length > 1 ? values : values[0]]];
  });
  return Object.fromEntries(entries);
}
