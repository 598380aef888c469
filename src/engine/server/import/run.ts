// An import from its lines to its records. A preview is the same work, rolled back.
import { TransactionRollbackError } from 'drizzle-orm';
import { isReferring } from '../../core/fields';
import type { Parsed } from '../../core/parse';
import type { Row } from '../../core/resource';
import type { ImportOutcome } from '../../core/wire/import';
import { takeTurn } from '../database/connection';
import { may, record } from '../gateway';
import { readCell } from './cells';
import { check } from './check';
import * as fault from './faults';
import { WHOLE_ROW, type Entry, type Importer, type Job, type Line } from './job';
import { MAX_SECONDS, save, type Write } from './save';

export interface Done {
  readonly outcome: ImportOutcome;
  /** The record as it now is, with what its creation came with. */
  readonly row: Row;
}

export interface Run {
  readonly entries: readonly Entry[];
  /** Of the entries that have no problems. */
  readonly done: ReadonlyMap<Entry, Done>;
}

/** A file repeats its regions, dates and choices, so each column reads a text only once. */
function entriesOf({ context, columns }: Job, lines: readonly Line[]): Entry[] {
  const territory = context.principal.viewer?.territory;
  const entries = lines.map((line): Entry => ({ ...line, values: {}, problems: {} }));
  for (const { name, field } of columns.filter((one) => !one.own && !isReferring(one.field))) {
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

/** Of two entries for one record the first stands, whatever its problems. */
function refuseRepeat(firstBy: Map<unknown, Entry>, entry: Entry): void {
  const key = entry.before?.id ?? entry.identity;
  const first = firstBy.get(key);
  if (first) {
    entry.problems[WHOLE_ROW] = fault.repeats(first);
  } else if (key !== undefined) {
    firstBy.set(key, entry);
  }
}

async function importAll(
  job: Job,
  importer: Importer,
  entries: readonly Entry[],
  addOnly: boolean,
): Promise<Run['done']> {
  const { context, resource } = job;
  // The second of two imports of one file waits, and then finds the first's records.
  await takeTurn(context.db, `import ${resource.name}`);
  const deadline = Date.now() + MAX_SECONDS * 1000;
  const done = new Map<Entry, Done>();
  const firstBy = new Map<unknown, Entry>();
  for await (const batch of importer.match(job, entries)) {
    const writes: Write[] = [];
    for (const entry of batch) {
      refuseRepeat(firstBy, entry);
      const given = check(job, entry);
      const { before, problems } = entry;
      const differs = Object.keys(given).length > 0;
      if (Object.keys(problems).length > 0) {
        continue;
      }
      if (before && (addOnly || !differs)) {
        done.set(entry, { outcome: differs ? 'kept' : 'unchanged', row: before });
      } else if (before && !may(context, 'update', resource)) {
        problems[WHOLE_ROW] = fault.MAY_NOT_UPDATE;
      } else {
        writes.push({ entry, given });
      }
    }
    for (const [entry, row] of await save(job, writes, deadline)) {
      const changed = row.version === entry.before?.version ? 'unchanged' : 'updated';
      done.set(entry, { outcome: entry.before ? changed : 'added', row });
      firstBy.set(row.id, entry);
    }
  }
  const written = [...done.values()].filter(({ outcome }) =>
    ['added', 'updated'].includes(outcome),
  );
  await record(
    context,
    resource,
    'import',
    written.map(({ row }) => ({ rowId: row.id })),
  );
  return done;
}

export async function runImport(
  job: Job,
  importer: Importer,
  lines: readonly Line[],
  { preview, addOnly }: { readonly preview: boolean; readonly addOnly: boolean },
): Promise<Run> {
  const entries = entriesOf(job, lines);
  let done: Run['done'] = new Map();
  try {
    await job.context.db.transaction(async (db) => {
      const context = { ...job.context, db, preview };
      done = await importAll({ ...job, context }, importer, entries, addOnly);
      if (preview) {
        db.rollback();
      }
    });
  } catch (error) {
    if (!(error instanceof TransactionRollbackError)) {
      throw error;
    }
  }
  return { entries, done };
}
