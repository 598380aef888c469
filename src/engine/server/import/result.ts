// What a run did, in the user's language.
import { inLanguage, type Label, type Language } from '../../../config/label';
import { sameValue } from '../../core/record';
import type { Row } from '../../core/resource';
import type { ImportedRow, ImportProblem, ImportResult } from '../../core/wire/import';
import { HIDDEN_SHEET } from '../spreadsheet/sheet';
import { WHOLE_ROW, type Column, type Entry, type Job } from './job';
import type { Found } from './lines';
import type { Done, Run } from './run';
import { shown } from './shown';

type Say = (label: Label) => string;

function valueIn({ name, part }: Column, row: Row): unknown {
  return part ? part.of(row) : row[name];
}

/** From the record as it was written, so that it also tells of what the hooks changed. */
function rowOf({ columns }: Job, entry: Entry, { outcome, row }: Done, say: Say): ImportedRow {
  const { before = row } = entry;
  const changed = (before === row ? [] : columns).filter(
    (column) => !column.field.computed && !sameValue(valueIn(column, before), valueIn(column, row)),
  );
  const replaced = changed
    .filter((column) => [valueIn(column, before) ?? []].flat().length > 0)
    .map((column) => ({
      column: say(column.field.label),
      from: say(shown(column, before)),
      to: say(shown(column, row)),
    }));
  const filled = changed.length - replaced.length;
  return { sheet: entry.sheet, row: entry.row, title: row.displayName, outcome, filled, replaced };
}

function problemsOf(job: Job, { headings }: Found, entry: Entry, say: Say): ImportProblem[] {
  const { sheet, row, problems } = entry;
  const order = [WHOLE_ROW, ...Object.keys(headings)];
  const placeOf = (name: string): number =>
    order.includes(name) ? order.indexOf(name) : order.length;
  return Object.entries(problems)
    .sort(([one], [other]) => placeOf(one) - placeOf(other))
    .map(([name, problem]) => {
      const field =
        job.columns.find((one) => one.name === name)?.field ?? job.resource.fields[name];
      return {
        sheet,
        row,
        column: headings[name] ?? (field ? say(field.label) : ''),
        message: say(problem),
      };
    });
}

/** Each new record's title and key, with what its creation came with. */
function handoutOf({ context, resource, columns }: Job, { done }: Run, say: Say): string[][] {
  const extras = Object.entries(context.behaviours[resource.name]?.extras ?? {});
  const naming = columns.filter(
    ({ name }) => name === resource.title || resource.unique[0]?.includes(name),
  );
  const rows = [...done.values()]
    .filter(({ row }) => extras.some(([name]) => name in row))
    .map(({ row }) => [
      ...naming.map((column) => say(shown(column, row))),
      ...extras.map(([name]) => String(row[name])),
    ]);
  const labels = [...naming.map(({ field }) => field.label), ...extras.map(([, label]) => label)];
  return rows.length > 0 ? [labels.map(say), ...rows] : [];
}

export function resultOf(job: Job, found: Found, run: Run, language: Language): ImportResult {
  const say: Say = (label) => inLanguage(label, language);
  return {
    rows: run.entries.flatMap((entry) => {
      const done = run.done.get(entry);
      return done ? rowOf(job, entry, done, say) : [];
    }),
    problems: [
      ...found.hidden.map((place) => ({ ...place, column: '', message: say(HIDDEN_SHEET) })),
      ...run.entries.flatMap((entry) => problemsOf(job, found, entry, say)),
    ],
    unread: found.unread,
    skipped: found.skipped,
    handout: handoutOf(job, run, say),
  };
}
