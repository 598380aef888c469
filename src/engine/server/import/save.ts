// Takes a file's entries through matching and checking, and writes them through the gateway.
import type { Resource, Row, Values } from '../../core/resource';
import type { ImportOutcome } from '../../core/wire';
import { createMany, may, unrestricted, updateMany, type Context } from '../gateway';
import { Refusal } from '../refusal';
import { check } from './check';
import { tableReader } from './childRows';
import { WHOLE_ROW, type Entry, type ImportJob } from './entries';
import * as fault from './faults';

const BATCH_SIZE = 1000;

export interface Done {
  readonly outcome: ImportOutcome;
  /** The record as it now is, with whatever its creation handed out. */
  readonly row: Row;
}

interface Write {
  readonly entry: Entry;
  readonly given: Values;
}

/** Creates the rows that have a `seed`, updates, creates the rest, and last replaces `interim` values. */
async function writeAll(
  context: Context,
  resource: Resource,
  all: readonly Write[],
): Promise<Map<Entry, Row>> {
  const rows = new Map<Entry, Row>(
    all.flatMap(({ entry }) => (entry.before ? [[entry, entry.before]] : [])),
  );
  const step = async (
    writes: readonly Write[],
    write: (writes: readonly Write[]) => Promise<Row[]>,
  ): Promise<void> => {
    const written = writes.length > 0 ? await write(writes) : [];
    writes.forEach(({ entry }, at) => rows.set(entry, written[at] as Row));
  };
  const first = ({ entry, given }: Write): Values => ({ ...given, ...entry.interim });
  const second = ({ entry }: Write): Values =>
    Object.fromEntries(Object.keys(entry.interim ?? {}).map((name) => [name, entry.values[name]]));
  const updating = (toValues: typeof first) => (writes: readonly Write[]) =>
    updateMany(
      context,
      resource,
      writes.map((write) => ({ given: toValues(write), before: rows.get(write.entry) as Row })),
    );

  const seeded = all.filter(({ entry }) => entry.seed);
  const seeds = seeded.map(({ entry }) => entry.seed ?? {});
  await step(seeded, () => createMany(unrestricted(context), resource, seeds));
  const fresh = all.filter(({ entry }) => !rows.has(entry));
  await step(
    all.filter(({ entry }) => rows.has(entry)),
    updating(first),
  );
  await step(fresh, () => createMany(context, resource, fresh.map(first)));
  await step(
    all.filter(({ entry }) => entry.interim),
    updating(second),
  );
  return rows;
}

/** A refused batch is undone and tried again in tenths, down to the rows at fault. */
async function saveInParts(
  job: ImportJob,
  writes: readonly Write[],
  size: number,
  checkTime: () => void,
): Promise<[Entry, Row][]> {
  const { context, resource } = job;
  const saved: [Entry, Row][] = [];
  for (let start = 0; start < writes.length; start += size) {
    checkTime();
    const part = writes.slice(start, start + size);
    try {
      saved.push(
        ...(await context.db.transaction((db) => writeAll({ ...context, db }, resource, part))),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      if (part.length > 1) {
        saved.push(...(await saveInParts(job, part, Math.ceil(part.length / 10), checkTime)));
      } else {
        const problems = error.details.problems ?? { [WHOLE_ROW]: error.reason };
        part.forEach(({ entry }) => Object.assign(entry.problems, problems));
      }
    }
  }
  return saved;
}

/** The second entry for a record is a problem, even if the first has problems of its own. */
function refuseRepeat(firstBy: Map<unknown, Entry>, entry: Entry): void {
  const key = entry.before?.id ?? entry.identity;
  const first = firstBy.get(key);
  if (first) {
    entry.problems[WHOLE_ROW] = fault.repeats(first);
  } else if (key !== undefined) {
    firstBy.set(key, entry);
  }
}

/** Gives the outcome of each entry that has no problems, and notes the problems on the others. */
export async function saveEntries(
  job: ImportJob,
  entries: readonly Entry[],
  addOnly: boolean,
  checkTime: () => void,
): Promise<Map<Entry, Done>> {
  const { context, resource, matcher } = job;
  const done = new Map<Entry, Done>();
  const firstBy = new Map<unknown, Entry>();
  const readTables = await tableReader(job, entries);
  for await (const batch of matcher.match(job, entries)) {
    const writes: Write[] = [];
    for (const entry of batch) {
      refuseRepeat(firstBy, entry);
      readTables(entry);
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
    for (const [entry, row] of await saveInParts(job, writes, BATCH_SIZE, checkTime)) {
      const changed = row.version === entry.before?.version ? 'unchanged' : 'updated';
      done.set(entry, { outcome: entry.before ? changed : 'added', row });
      firstBy.set(row.id, entry);
    }
  }
  return done;
}
