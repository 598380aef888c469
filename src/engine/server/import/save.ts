// Takes a file's entries through matching and checking, and writes them through the gateway.
import { pick } from '@/config';
import { sameValue } from '../../core/record';
import type { Resource, Row, Values } from '../../core/resource';
import type { ImportOutcome } from '../../core/wire';
import {
  createMany,
  draftRows,
  later,
  may,
  revisionsFor,
  savingStage,
  storeDrafts,
  storeRevisions,
  unrestricted,
  updateMany,
  type Context,
  type Write,
} from '../gateway';
import { Code, Refusal } from '../refusal';
import { giveWay } from '../runtime/giveWay';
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

interface Edit {
  readonly entry: Entry;
  readonly given: Values;
}

type Saved = Map<Entry, Row>;

function firstValues({ entry, given }: Edit): Values {
  return { ...given, ...entry.interim };
}

/** Creates the rows that have a `seed`, updates, creates the rest, and last replaces `interim` values. */
async function planWrites(
  planning: Context,
  resource: Resource,
  all: readonly Edit[],
): Promise<Write<Saved>> {
  const rows: Saved = new Map(
    all.flatMap(({ entry }) => (entry.before ? [[entry, entry.before]] : [])),
  );
  const seeded = all.flatMap(({ entry }) => (entry.seed ? entry : []));
  const seeds = seeded.map(({ seed }) => seed ?? {});
  const drafts = seeds.length > 0 ? await draftRows(unrestricted(planning), resource, seeds) : [];
  const asRow = (values: Values, id: unknown): Row =>
    Object.assign(
      { id, version: 1, names: {}, displayName: values[resource.title] },
      values,
    ) as unknown as Row;
  seeded.forEach((entry, at) => rows.set(entry, asRow(drafts[at] ?? {}, drafts[at]?.id)));
  const changes = all.flatMap((edit) => {
    const before = rows.get(edit.entry);
    return before ? { before, given: firstValues(edit) } : [];
  });
  const revised = changes.length > 0 ? await revisionsFor(planning, resource, changes) : [];
  const revisions = new Map(revised.map((one) => [one.before.id, one]));
  // Where the edit only adds to the seed, the row is written once. Otherwise hooks must see the change.
  seeded.forEach((entry, at) => {
    const { id } = rows.get(entry) as Row;
    const { before, values } = revisions.get(id) ?? {};
    if (
      before &&
      values &&
      !entry.interim &&
      Object.keys(entry.seed ?? {}).every((name) => sameValue(values[name], before[name]))
    ) {
      drafts[at] = Object.assign(values, { id });
      rows.set(entry, asRow(values, id));
      revisions.delete(id);
    }
  });
  return async (context) => {
    if (drafts.length > 0) {
      await storeDrafts(context, resource, drafts);
    }
    const stored = await storeRevisions(context, resource, [...revisions.values()]);
    rows.forEach((row, entry) => rows.set(entry, stored.get(row.id) ?? row));
    const fresh = all.filter(({ entry }) => !rows.has(entry));
    const created =
      fresh.length > 0 ? await createMany(context, resource, fresh.map(firstValues)) : [];
    fresh.forEach(({ entry }, at) => rows.set(entry, created[at] as Row));
    const twice = all.flatMap(({ entry }) => (entry.interim ? entry : []));
    const finals = twice.map((entry) => ({
      before: rows.get(entry) as Row,
      given: pick(entry.values, ...Object.keys(entry.interim ?? {})),
    }));
    const finished = finals.length > 0 ? await updateMany(context, resource, finals) : [];
    twice.forEach((entry, at) => rows.set(entry, finished[at] as Row));
    return rows;
  };
}

/** A part that is refused is tried again in tenths, down to the rows at fault. */
async function tryInParts(
  edits: readonly Edit[],
  size: number,
  attempt: (part: readonly Edit[]) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < edits.length; start += size) {
    const part = edits.slice(start, start + size);
    try {
      await attempt(part);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === Code.tooLarge) {
        throw error;
      }
      if (part.length > 1) {
        await tryInParts(part, Math.ceil(part.length / 10), attempt);
      } else {
        const problems = error.details.problems ?? { [WHOLE_ROW]: error.reason };
        part.forEach(({ entry }) => Object.assign(entry.problems, problems));
      }
    }
  }
}

/** Saves the edits that are not refused. In a rehearsal those are found first, and written together. */
async function saveEdits(
  { context, resource }: ImportJob,
  edits: readonly Edit[],
  checkTime: () => void,
  onSaved: (rows: Saved) => void,
): Promise<void> {
  if (!context.rehearsal) {
    let done = 0;
    return tryInParts(edits, BATCH_SIZE, async (part) => {
      checkTime();
      context.progress?.({ stage: savingStage(context), done, total: edits.length });
      onSaved(
        await context.db.transaction(async (db) =>
          (await planWrites({ ...context, db }, resource, part))({ ...context, db }),
        ),
      );
      done += part.length;
    });
  }
  const forget = context.rehearsal.mark();
  const passed = new Map<number, Write<Saved>>();
  await tryInParts(edits, edits.length, async (part) => {
    checkTime();
    passed.set(part.length, await planWrites(context, resource, part));
  });
  let write = passed.get(edits.length);
  if (!write) {
    forget();
    const good = edits.filter(({ entry }) => Object.keys(entry.problems).length === 0);
    write = await planWrites(context, resource, good);
  }
  await later(context, async (now) => onSaved(await write(now)));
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

/**
 * Gives the outcome of each entry that has no problems, and notes the problems on the others. After a
 * rehearsal, the outcomes are complete only once its writes are made.
 */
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
  let checked = 0;
  for await (const batch of matcher.match(job, entries)) {
    const writes: Edit[] = [];
    for (const entry of batch) {
      await giveWay();
      context.progress?.({
        stage: ['正在检查各行', 'Checking the rows'],
        done: checked++,
        total: entries.length,
      });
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
    if (writes.length > 0) {
      await saveEdits(job, writes, checkTime, (saved) => {
        for (const [entry, row] of saved) {
          const changed = row.version === entry.before?.version ? 'unchanged' : 'updated';
          done.set(entry, { outcome: entry.before ? changed : 'added', row });
          firstBy.set(row.id, entry);
        }
      });
    }
  }
  return done;
}
