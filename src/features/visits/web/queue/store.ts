// Where saves wait. Unlike the other local databases, this one outlives the session.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Save } from './save';

interface Schema extends DBSchema {
  saves: {
    key: number;
    value: Save & { readonly owner: string };
    indexes: { owner: string; requestId: string };
  };
}

export interface SaveStore {
  /** Oldest first. */
  readonly list: () => Promise<Save[]>;
  /** All of them or none. */
  readonly add: (saves: readonly Save[]) => Promise<void>;
  /** Puts `next` in the save's place, or deletes it. Does nothing if another window got there first. */
  readonly replace: (save: Save, next?: Save) => Promise<void>;
}

function open(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>('waiting-saves', 1, {
    upgrade(database) {
      const saves = database.createObjectStore('saves', { autoIncrement: true });
      saves.createIndex('owner', 'owner');
      saves.createIndex('requestId', 'requestId');
    },
  });
}

/** A connection for each use, so that one the browser has closed is never met again. */
async function using<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await open();
  return work(database).finally(() => database.close());
}

/** The saves of one user of one deployment. */
export function saveStoreOf(owner: string): SaveStore {
  return {
    list: () => using((database) => database.getAllFromIndex('saves', 'owner', owner)),
    add: (saves) =>
      using(async (database) => {
        // A tablet's battery may give out at any moment.
        const { store, done } = database.transaction('saves', 'readwrite', {
          durability: 'strict',
        });
        await Promise.all([done, ...saves.map(async (save) => store.add({ ...save, owner }))]);
      }),
    replace: ({ requestId }, next) =>
      using(async (database) => {
        const { store, done } = database.transaction('saves', 'readwrite');
        const change = async (): Promise<void> => {
          const cursor = await store.index('requestId').openCursor(requestId);
          await (next ? cursor?.update({ ...next, owner }) : cursor?.delete());
        };
        await Promise.all([done, change()]);
      }),
  };
}
