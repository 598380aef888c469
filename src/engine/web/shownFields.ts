// Which fields a screen shows, and how they hang on each other.
import { isReferring, type Field, type Fields } from '../core/fields';
import { isEmpty } from '../core/parse';
import type { Viewer } from '../core/permissions';
import { applies, inEdition } from '../core/record';
import type { Resource, Values } from '../core/resource';
import { isSecret } from '../core/sensitive';

export type NamedField = readonly [name: string, field: Field];

/** The names of the fields, or `id`, that narrow a reference's choices. */
function parentsOf(field: Field): string[] {
  return isReferring(field) ? Object.values(field.within ?? {}) : [];
}

function visibleFields({ fields }: Resource, viewer: Viewer): NamedField[] {
  return Object.entries(fields).filter(
    ([, field]) => !field.hidden && inEdition(field, viewer.edition),
  );
}

/** The fields whose values this user's screens can show. */
export function shownFields(resource: Resource, viewer: Viewer): NamedField[] {
  return visibleFields(resource, viewer).filter(([, field]) => !isSecret(field));
}

/** Nothing can lie within a row that has no id yet. */
function appliesToRow(field: Field, row: Values): boolean {
  return applies(field, row) && (row.id !== undefined || !parentsOf(field).includes('id'));
}

/** The shown fields that apply to one row. */
export function fieldsOfRow(resource: Resource, viewer: Viewer, row: Values): NamedField[] {
  return shownFields(resource, viewer).filter(([, field]) => appliesToRow(field, row));
}

/** The fields of a row that its form has an input for. */
export function inputsOfRow(resource: Resource, viewer: Viewer, row: Values): NamedField[] {
  return visibleFields(resource, viewer).filter(
    ([, field]) => !field.computed && appliesToRow(field, row),
  );
}

/** The fields whose choices follow `name`, directly or not. */
export function dependentsOf(fields: Fields, name: string): string[] {
  return Object.entries(fields)
    .filter(([, field]) => parentsOf(field).includes(name))
    .flatMap(([child]) => [child, ...dependentsOf(fields, child)]);
}

/** The one of `fields` that has to be filled in before `field` can be. */
export function awaitedField(
  fields: readonly NamedField[],
  field: Field,
  values: Values,
): Field | undefined {
  return fields.find(
    ([name, { required }]) => required && parentsOf(field).includes(name) && isEmpty(values[name]),
  )?.[1];
}
