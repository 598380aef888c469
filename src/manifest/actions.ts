import type { Grant } from '../access/viewer';
import type { Label } from '../config/label';
import { isPersonal, isReferring, type Condition, type Field, type Fields } from './fields';
import type { Resource, Values } from './resource';

/** A button on each row, served at `POST {api}/:id/{name}`. A handler on the server may do more. */
export interface Action {
  readonly label: Label;
  readonly allow: readonly Grant[];
  /** The rows it applies to. On any other, there is no button and the server refuses. */
  readonly when?: Condition;
  /** Asked before it runs, or said above its `fields`. */
  readonly confirm?: Label;
  /**
   * Asked in a dialog, validated, and given to the handler. One that is named like a field of the
   * row starts with that field's value, and is stored there. `when` and `within` may name the row's.
   */
  readonly fields?: Fields;
  /** Values that it gives the row's fields. */
  readonly set?: Readonly<Record<string, number | string | boolean | null>>;
}

/** The names of the fields that decide whether this one applies, and what it offers. */
function decidersOf(field: Field): string[] {
  const narrowing = isReferring(field) ? Object.values(field.within ?? {}) : [];
  return [...Object.keys(field.when ?? {}), ...narrowing];
}

/** What an action asks about one row, as a resource: forms and validation then need nothing new. */
export function formOf(resource: Resource, { fields = {} }: Action, row: Values): Resource {
  const deciders = Object.values(fields).flatMap(decidersOf);
  const settled = { computed: true, hidden: true, when: undefined, within: undefined };
  const carried = Object.entries(resource.fields)
    .filter(([name]) => deciders.includes(name))
    .map(([name, field]) => [name, { ...field, ...settled, default: row[name] }]);
  const asked = Object.entries(fields).map(([name, field]) => {
    // The row may come from a list, where a personal value is masked.
    const stored = name in resource.fields && !isPersonal(field) ? row[name] : undefined;
    return [name, { ...field, default: stored ?? field.default }];
  });
  return {
    ...resource,
    access: { ...resource.access, scope: 'shared' },
    fields: Object.fromEntries([...carried, ...asked]) as Fields,
  };
}
