// Reads each line's cells into an entry, and checks a matched entry against the manifest.
import { pick, remembered } from '@/config';
import { fitToCell } from '../../core/cellText';
import { isTable } from '../../core/childTable';
import { isDerived } from '../../core/derived';
import { isReferring, type Field, type Fields } from '../../core/fields';
import { emptyValue, type Parsed } from '../../core/parse';
import type { Problems } from '../../core/problems';
import {
  applies,
  entriesOf,
  forbiddenChanges,
  newRowValues,
  only,
  sameValue,
  validate,
} from '../../core/record';
import type { Row, Values } from '../../core/resource';
import { giveWay, mapGently } from '../runtime/giveWay';
import type { Line } from '../spreadsheet/lists';
import { holdsSeveralNames } from '../spreadsheet/names';
import { isAmong, isBlank } from '../spreadsheet/values';
import { isReadable, readCell } from './cells';
import { shown, type Entry, type ImportJob } from './entries';
import * as fault from './faults';

/** A formula that failed gives no cell to read. Unless it only found nothing, it is a problem. */
function toEntry(line: Line, title: string): Entry {
  const cells = { ...line.cells };
  const problems: Problems = {};
  for (const [name, cell] of Object.entries(cells)) {
    if (cell?.type === 'uncomputed' || cell?.type === 'error') {
      delete cells[name];
      if (!isBlank(cell)) {
        problems[name] = cell.type === 'error' ? fault.formulaError(cell.text) : fault.NO_RESULT;
      }
    }
  }
  const named = cells[title];
  const parts = named?.text.split(/\s*[\r\n]\s*/) ?? [];
  if (named && parts.length > 1) {
    // Two people's names are short, and two schools' end alike. Anything else is one name, wrapped.
    const areShort = parts.every(({ length }) => length <= 4) && holdsSeveralNames(named.text);
    if (areShort || new Set(parts.map((part) => part.slice(-2))).size === 1) {
      problems[title] = fault.SEVERAL_NAMES;
    }
    cells[title] = {
      ...named,
      text: named.text.replace(/(?<=\p{Script=Han})[\r\n]+(?=\p{Script=Han})/gu, ''),
    };
  }
  return { ...line, cells, values: {}, problems };
}

/** A file repeats its regions, dates and choices, so each column reads a text only once. */
export async function readEntries(
  { context, resource, columns }: ImportJob,
  lines: readonly Line[],
): Promise<Entry[]> {
  const territory = context.principal.viewer?.territory;
  const entries = await mapGently(lines, (line) => toEntry(line, resource.title));
  for (const { name, field } of columns.filter((one) => !one.custom && isReadable(one.field))) {
    await giveWay();
    const known = new Map<string, Parsed>();
    for (const { cells, values, problems } of entries) {
      const cell = cells[name];
      if (cell) {
        const key = `${cell.type} ${cell.time} ${cell.text}`;
        const parsed = known.get(key) ?? readCell(field, cell, territory);
        known.set(key, parsed);
        if (parsed.problem) {
          problems[name] = parsed.problem;
        } else if (parsed.value !== undefined) {
          values[name] = parsed.value;
        }
      }
    }
  }
  return entries;
}

/**
 * Ignores a cell that says what the list shows for the record. An export can thus be imported again
 * with its masked values, its unformatted or shortened text and its ambiguous or out-of-scope names.
 */
function dropRestated({ resource, columns }: ImportJob, entry: Entry, before: Row): void {
  const { cells, values, problems } = entry;
  for (const column of columns) {
    const { name, field, custom } = column;
    const cell = cells[name];
    // A resolved reference stays: the same name may now stand for another row.
    if (cell && !custom && (!(isReferring(field) || isTable(field)) || name in problems)) {
      const title = name === resource.title ? [before.displayName] : [];
      const hasTime = field.kind === 'moment' && cell.type === 'date';
      const text = hasTime ? `${cell.text} ${cell.time ?? '00:00'}` : cell.text;
      if (isAmong(text, [...new Set([...shown(column, before), ...title])].map(fitToCell))) {
        delete values[name];
        delete problems[name];
      }
    }
  }
}

function isSame(field: Field, one: unknown, other: unknown): boolean {
  const isSet =
    Array.isArray(one) &&
    Array.isArray(other) &&
    !isTable(field) &&
    !('ordered' in field && field.ordered);
  return isSet
    ? one.length === other.length && one.every((item) => other.includes(item))
    : sameValue(one, other);
}

/** The entered values that differ from the record's, or all of them for a new one. */
function changedValues({ resource }: ImportJob, { values, before }: Entry): Values {
  return only(values, (name) => {
    const field = resource.fields[name];
    return !!field && !field.computed && !(before && isSame(field, values[name], before[name]));
  });
}

/** A file gives no computed field, and is not blamed for one. */
const checkedFields = remembered((fields: Fields): Fields =>
  only(fields, (name) => !fields[name]?.computed || isDerived(fields[name])),
);

/** Validates ahead of the gateway, which reports only one kind of fault in one row of a batch. */
function manifestProblems({ context, resource }: ImportJob, entry: Entry, given: Values): Problems {
  const { viewer } = context.principal;
  const { fields } = resource;
  const whole = { ...(entry.before ?? newRowValues(resource, viewer)), ...given };
  const { values, problems } = validate(checkedFields(fields), whole, viewer);
  const lacksReference = entriesOf(fields).some(
    ([name, field]) => isReferring(field) && name in entry.problems,
  );
  for (const [name, field] of entriesOf(fields)) {
    const mayFollow = entry.unmatched || (lacksReference && isReferring(field) && field.within);
    if (!(name in given)) {
      if (name in problems && (field.computed || mayFollow)) {
        delete problems[name];
      }
    } else if (!applies(field, whole) && !sameValue(given[name], emptyValue(field))) {
      problems[name] = fault.NOT_APPLICABLE;
    }
  }
  const entered = pick(values, ...Object.keys(given).filter((name) => name in values));
  return { ...problems, ...(viewer && forbiddenChanges(resource, entered, viewer, entry.before)) };
}

/** Notes the entry's further problems on it, and gives the values to write. */
export function check(job: ImportJob, entry: Entry): Values {
  if (entry.before) {
    dropRestated(job, entry, entry.before);
  }
  const given = changedValues(job, entry);
  for (const [name, problem] of Object.entries(manifestProblems(job, entry, given))) {
    entry.problems[name] ??= problem;
  }
  return given;
}
