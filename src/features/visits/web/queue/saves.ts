// A save is one queued change of a case. Saves wait in IndexedDB, and outlive the session.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Sitting } from '@/dental/teeth';
import type { Values } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { newRequestId } from '@/engine/web/api/ApiError';
import { caseResource, type CaseValues } from '@/resources/case';
import type { Case } from '../../calls';

/** `sittings` are corrections of some teeth's stamps, which a chart that is sent cannot carry. */
export type Changes = Partial<CaseValues> & { readonly sittings?: readonly Sitting[] };

/** Holds the case's id and only the changed fields, so that little personal data is stored. */
export interface Edit {
  readonly modelId: number;
  readonly caseId: number;
  /** The version that the edit began from. */
  readonly version: number;
  readonly changes: Changes;
  /** What the changed fields held when it began. */
  readonly before: Values;
}

interface Hold {
  readonly kind: 'conflict' | 'refusal';
  /** In the server's words. */
  readonly message: string;
  /** What the server wants confirmed, if that is all that stands in the way. */
  readonly doubts?: Case['confirmed'];
}

export interface Save extends Edit {
  /** Identifies one exact request body, so a save moved to a new version gets a new id. */
  readonly requestId: string;
  /** Set when the server did not accept the save, which then waits for the user's decision. */
  readonly hold?: Hold;
}

export function toSave(edit: Edit): Save {
  const before = masked(caseResource, edit.before);
  return {
    ...edit,
    before: Object.fromEntries(Object.keys(edit.changes).map((name) => [name, before[name]])),
    requestId: newRequestId(),
  };
}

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
  /**
   * Puts `next` in the save's place, or deletes it, and deletes the `absorbed` saves in the same
   * step. Does nothing if another window got there first.
   */
  readonly replace: (save: Save, next?: Save, absorbed?: readonly Save[]) => Promise<void>;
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

/** Opens a connection for each use, because the browser may close a kept one at any time. */
async function using<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await open();
  return work(database).finally(() => database.close());
}

/** The saves of one user of one deployment. */
export function openSaveStore(owner: string): SaveStore {
  return {
    list: () => using((database) => database.getAllFromIndex('saves', 'owner', owner)),
    add: (saves) =>
      using(async (database) => {
        // Strict durability flushes to disk, since a tablet's battery may give out at any moment.
        const { store, done } = database.transaction('saves', 'readwrite', {
          durability: 'strict',
        });
        await Promise.all([done, ...saves.map(async (save) => store.add({ ...save, owner }))]);
      }),
    replace: ({ requestId }, next, absorbed = []) =>
      using(async (database) => {
        const { store, done } = database.transaction('saves', 'readwrite');
        const change = async (): Promise<void> => {
          const cursor = await store.index('requestId').openCursor(requestId);
          await (next ? cursor?.update({ ...next, owner }) : cursor?.delete());
          for (const one of cursor ? absorbed : []) {
            await (await store.index('requestId').openCursor(one.requestId))?.delete();
          }
        };
        await Promise.all([done, change()]);
      }),
  };
}
