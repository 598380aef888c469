// Waiting work lies in IndexedDB, and outlives the session.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Work } from './saves';

/** One step of the queue. The store makes all of it or none. */
export interface Step {
  /** Put at the end, unless it is there already. */
  readonly add?: readonly Work[];
  /** Deleted, in whatever state it is by now. */
  readonly remove?: readonly Work[];
  readonly swaps?: readonly Swap[];
}

/** Left out if another window has changed any of `old` since it was read. */
export interface Swap {
  readonly old: readonly Work[];
  /** Each takes the place of the one with its id. The rest of `old` is deleted. */
  readonly next: readonly Work[];
}

export interface SaveStore {
  /** Oldest first. */
  readonly list: () => Promise<readonly Work[]>;
  readonly take: (step: Step) => Promise<unknown>;
}

/** The list after a step. What is unchanged stays the same object. */
export function afterStep(list: readonly Work[], step: Step): Work[] {
  const byId = new Map(list.map((work) => [work.id, work]));
  for (const { old, next } of step.swaps ?? []) {
    if (old.every(({ id, requestId }) => byId.get(id)?.requestId === requestId)) {
      const staying = new Set(next.map(({ id }) => id));
      old.forEach(({ id }) => staying.has(id) || byId.delete(id));
      next.forEach((work) => byId.set(work.id, work));
    }
  }
  step.remove?.forEach(({ id }) => byId.delete(id));
  step.add?.forEach((work) => byId.has(work.id) || byId.set(work.id, work));
  return [...byId.values()];
}

interface Schema extends DBSchema {
  saves: {
    key: number;
    value: Work & { readonly owner?: string };
    indexes: { owner: string; requestId: string };
  };
}

/** Opens a connection for each use, because the browser may close a kept one at any time. */
async function using<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await openDB<Schema>('waiting-saves', 1, {
    upgrade(created) {
      const saves = created.createObjectStore('saves', { autoIncrement: true });
      saves.createIndex('owner', 'owner');
      saves.createIndex('requestId', 'requestId');
    },
  });
  return work(database).finally(() => database.close());
}

/** A save of release 0.1.0 has no id. If it was held it is tried again, which brings today's ways out. */
function fromRecord({ owner: _owner, ...work }: Schema['saves']['value']): Work {
  return work.id ? work : { ...work, id: work.requestId, hold: undefined };
}

/** `owner` is one user of one deployment. */
export function listWork(owner: string): Promise<Work[]> {
  return using(async (database) =>
    (await database.getAllFromIndex('saves', 'owner', owner)).map(fromRecord),
  );
}

// Strict durability flushes to disk, since a tablet's battery may give out at any moment.
export const FLUSHED = { durability: 'strict' } as const;

/** Adds new work without reading the rest, so it is as quick with 500 waiting as with none. */
export function appendWork(owner: string, added: readonly Work[]): Promise<unknown> {
  return using((database) => {
    const { store, done } = database.transaction('saves', 'readwrite', FLUSHED);
    return Promise.all([done, ...added.map(async (work) => store.add({ ...work, owner }))]);
  });
}

/** Takes a step, and gives the list as it then is. */
export function changeWork(owner: string, step: Step): Promise<Work[]> {
  return using(async (database) => {
    const { store, done } = database.transaction('saves', 'readwrite', FLUSHED);
    const change = async (): Promise<Work[]> => {
      const index = store.index('owner');
      const [keys, records] = await Promise.all([index.getAllKeys(owner), index.getAll(owner)]);
      const before = records.map(fromRecord);
      const after = afterStep(before, step);
      const keyOf = new Map(before.map(({ id }, at) => [id, keys[at] as number]));
      const [stored, staying] = [new Set(before), new Set(after.map(({ id }) => id))];
      await Promise.all([
        ...after
          .filter((work) => !stored.has(work))
          .map(async (work) => store.put({ ...work, owner }, keyOf.get(work.id))),
        ...[...keyOf].filter(([id]) => !staying.has(id)).map(async ([, key]) => store.delete(key)),
      ]);
      return after;
    };
    return (await Promise.all([change(), done]))[0];
  });
}
