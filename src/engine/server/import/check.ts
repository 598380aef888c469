// What a matched entry asks to be written, and all that the manifest has against it.
import { isReferring, type Field } from '../../core/fields';
import { emptyValue } from '../../core/parse';
import type { Problems } from '../../core/problems';
import { applies, defaultsOf, forbiddenChanges, sameValue, validate } from '../../core/record';
import type { Row, Values } from '../../core/resource';
import * as fault from './faults';
import type { Entry, Job } from './job';
import { shown } from './shown';
import { isAmong } from './words';

/**
 * A cell that reads as the list shows the record changes nothing. That is how a mask, rich text's
 * bare words, or a name that is ambiguous or beyond the user's reach can come back from an export.
 */
function dropRestated({ resource, columns }: Job, entry: Entry, before: Row): void {
  const { cells, values, problems } = entry;
  for (const column of columns) {
    const { name, field, own } = column;
    const cell = cells[name];
    // The same name may stand for another row, as 主院区 does in another hospital.
    if (cell && !own && (!isReferring(field) || name in problems)) {
      const title = name === resource.title ? [before.displayName] : [];
      if (isAmong(cell.text, [...shown(column, before), ...title])) {
        delete values[name];
        delete problems[name];
      }
    }
  }
}

function isSame(field: Field, one: unknown, other: unknown): boolean {
  const isSet =
    Array.isArray(one) && Array.isArray(other) && !('ordered' in field && field.ordered);
  return isSet
    ? one.length === other.length && one.every((item) => other.includes(item))
    : sameValue(one, other);
}

/** The entered values that differ from the record's, or all of them for a new one. */
function givenBy({ resource }: Job, { values, before }: Entry): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const field = resource.fields[name];
      return field && !field.computed && !(before && isSame(field, value, before[name]));
    }),
  );
}

/** The gateway would name the faults of only one row of a batch, and only one kind of them. */
function problemsOf({ context, resource }: Job, entry: Entry, given: Values): Problems {
  const { viewer } = context.principal;
  const { fields } = resource;
  const whole = { ...(entry.before ?? defaultsOf(resource, viewer)), ...given };
  const { values, problems } = validate(fields, whole, viewer);
  const lacksReference = Object.entries(fields).some(
    ([name, field]) => isReferring(field) && name in entry.problems,
  );
  for (const [name, field] of Object.entries(fields)) {
    const mayFollow = entry.unmatched || (lacksReference && isReferring(field) && field.within);
    if (!(name in given)) {
      delete values[name];
      if (field.computed || mayFollow) {
        delete problems[name];
      }
    } else if (!applies(field, whole) && !sameValue(given[name], emptyValue(field))) {
      problems[name] = fault.NOT_APPLICABLE;
    }
  }
  return { ...problems, ...(viewer && forbiddenChanges(resource, values, viewer, entry.before)) };
}

/** Notes the entry's further problems on it, and gives the values to write. */
export function check(job: Job, entry: Entry): Values {
  if (entry.before) {
    dropRestated(job, entry, entry.before);
  }
  const given = givenBy(job, entry);
  for (const [name, problem] of Object.entries(problemsOf(job, entry, given))) {
    entry.problems[name] ??= problem;
  }
  return given;
}
