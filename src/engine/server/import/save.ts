// Writes entries through the gateway in batches, and finds those that it refuses.
import type { Resource, Row, Values } from '../../core/resource';
import { Code } from '../../core/wire/answer';
import { createMany, unrestricted, updateMany, type Context } from '../gateway';
import { Refusal } from '../refusal';
import * as fault from './faults';
import { WHOLE_ROW, type Entry, type Job } from './job';

/** An import is one transaction, and the embedded database serves nobody else meanwhile. */
export const MAX_SECONDS = 120;

const BATCH_SIZE = 1000;

export interface Write {
  readonly entry: Entry;
  readonly given: Values;
}

type Saved = Map<Entry, Row>;

async function writeAll(
  context: Context,
  resource: Resource,
  all: readonly Write[],
): Promise<Saved> {
  const rows: Saved = new Map(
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
  const updating = (valuesOf: typeof first) => (writes: readonly Write[]) =>
    updateMany(
      context,
      resource,
      writes.map((write) => ({ given: valuesOf(write), before: rows.get(write.entry) as Row })),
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
  job: Job,
  writes: readonly Write[],
  size: number,
  deadline: number,
): Promise<[Entry, Row][]> {
  const { context, resource } = job;
  const saved: [Entry, Row][] = [];
  for (let start = 0; start < writes.length; start += size) {
    if (Date.now() > deadline) {
      throw new Refusal(Code.tooLarge, fault.tooSlow(MAX_SECONDS));
    }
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
        saved.push(...(await saveInParts(job, part, Math.ceil(part.length / 10), deadline)));
      } else {
        const problems = error.details.problems ?? { [WHOLE_ROW]: error.reason };
        part.forEach(({ entry }) => Object.assign(entry.problems, problems));
      }
    }
  }
  return saved;
}

/** Each entry with its record as it now is. One that is refused gets the problems instead. */
export function save(
  job: Job,
  writes: readonly Write[],
  deadline: number,
): Promise<[Entry, Row][]> {
  return saveInParts(job, writes, BATCH_SIZE, deadline);
}
