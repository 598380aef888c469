// A form's values against the row it started from.
import { schoolYearOf, today } from '@/config';
import { isTable, rowsIn, type ChildRow } from '../../core/childTable';
import { isWord, openParent } from '../../core/conditions';
import type { Field } from '../../core/fields';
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
  /** Names the action and its row, if the form asks an action's questions. */
  readonly action?: string;
}

/** What is kept of a form when the session ends. */
export interface KeptDraft {
  readonly base?: Row;
  readonly typed: Values;
}

/** The name under which a form is kept. `subject` is the id of its row, or its action. */
export function draftName({ name }: Resource, subject: number | string = 'new'): string {
  return `${name} ${subject}`;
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
    return { ...defaults, ...currentYears(resource), ...kept, ...preset };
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

/** My rows, with the cells that I left alone as they now are, and then the rows that were added meanwhile. */
function mergedRows(base: ChildRow[], mine: ChildRow[], theirs: ChildRow[]): ChildRow[] {
  const among = (rows: ChildRow[], { id }: ChildRow): ChildRow | undefined =>
    rows.find((row) => id !== undefined && row.id === id);
  const kept = mine.flatMap<ChildRow>((row) => {
    const [was, now] = [among(base, row), among(theirs, row)];
    const { id: _id, names: _names, ...cells } = row;
    const changed = only(cells, (name) => !was || !sameValue(cells[name] ?? null, was[name]));
    if (now) {
      return { ...now, ...changed, names: only(now.names ?? {}, (name) => !(name in changed)) };
    }
    // One that was removed meanwhile comes back only if I had changed it.
    return Object.keys(changed).length > 0 ? cells : [];
  });
  return [...kept, ...theirs.filter((row) => !among(base, row))];
}

/** My changes to `base`, ready to lie over the `latest` row. */
export function rebased({ fields }: Resource, mine: Values, base: Row, latest: Row): Values {
  const tables = Object.keys(mine)
    .filter((name) => isTable(fields[name]))
    .map((name): [string, unknown] => [
      name,
      mergedRows(rowsIn(base[name]), rowsIn(mine[name]), rowsIn(latest[name])),
    ]);
  return { ...mine, ...Object.fromEntries(tables) };
}

/** A selector offers no parent under which the row could not be edited. */
export function withOpenParents(resource: Resource, name: string, field: Field): Field {
  const tests = Object.entries(openParent(resource, name)).filter(([, test]) => !isWord(test));
  return field.kind === 'reference' && tests.length > 0
    ? { ...field, where: { ...field.where, ...Object.fromEntries(tests) } }
    : field;
}

/** What the server would say against these values, as far as the browser can know. */
export function draftProblems({ resource, viewer, base }: Draft, typed: Values): Problems {
  const { values, problems } = validate(resource.fields, typed, viewer);
  return { ...forbiddenChanges(resource, values, viewer, base), ...problems };
}

/** The form's values as they would be stored. */
export function valuesToStore({ resource, viewer }: Draft, typed: Values): Values {
  const { values } = validate(resource.fields, typed, viewer);
  return only(values, (name) => !resource.fields[name]?.computed);
}
