// A form's values against the row it started from.
import { schoolYearOf, today } from '@/config';
import type { Viewer } from '../../core/permissions';
import type { Problems } from '../../core/problems';
import {
  applies,
  forbiddenChanges,
  newRowValues,
  only,
  sameValue,
  validate,
} from '../../core/record';
import type { Resource, Row, Values } from '../../core/resource';

export interface Draft {
  readonly resource: Resource;
  readonly viewer: Viewer;
  /** The row as it was read, whose version a save carries. Absent on creation. */
  readonly base?: Row;
  /** What the address has decided of a new row. */
  readonly preset?: Values;
}

function currentYears({ fields }: Resource): Values {
  const years = Object.entries(fields).filter(
    ([, field]) => field.kind === 'number' && field.schoolYear && field.default === undefined,
  );
  return Object.fromEntries(years.map(([name]) => [name, schoolYearOf(today())]));
}

/**
 * What the form starts with: the row, then `kept` over it. A field that does not apply yet holds
 * its default, ready for when it does.
 */
export function startingValues(
  { resource, viewer, base, preset }: Draft,
  kept: Values = {},
): Partial<Row> {
  const defaults = newRowValues(resource, viewer);
  if (!base) {
    return { ...defaults, ...currentYears(resource), ...preset };
  }
  const idle = only(defaults, (name) => {
    const field = resource.fields[name];
    return field !== undefined && !applies(field, base);
  });
  return { ...base, ...idle, ...kept, names: only(base.names, (name) => !(name in kept)) };
}

/** The fields in which `values` differs from `before`. */
export function differences({ fields }: Resource, before: Values, values: Values): Values {
  return only(
    values,
    (name) => name in fields && !sameValue(values[name] ?? null, before[name] ?? null),
  );
}

/** What the server would say against these values, as far as the browser can know. */
export function draftProblems({ resource, viewer, base }: Draft, typed: Values): Problems {
  const { values, problems } = validate(resource.fields, typed, viewer);
  return { ...forbiddenChanges(resource, values, viewer, base), ...problems };
}

/** What a save sends. An edit sends its changes only, so it cannot undo anyone else's. */
export function changesToSend({ resource, viewer, base }: Draft, typed: Values): Values {
  const { values } = validate(resource.fields, typed, viewer);
  const writable = only(values, (name) => !resource.fields[name]?.computed);
  return base ? differences(resource, base, writable) : writable;
}
