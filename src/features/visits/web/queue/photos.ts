// A photo waits on the device as a blob, under a key of the device's, until its save is sent.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { filesIn } from '@/engine/core/fileFields';
import type { StoredFile } from '@/engine/core/wire';
import { newRequestId } from '@/engine/web/api/ApiError';
import type { Case } from '../../calls';
import { isSave, type Save, type Work } from './saves';
import { FLUSHED } from './store';

const ON_DEVICE = 'on-device/';
/** How long a photo is kept that no save holds, since a draft may. */
const DRAFT_MS = 7 * 24 * 3600_000;

/** By key. */
export type Photos = ReadonlyMap<string, Blob>;

interface Schema extends DBSchema {
  photos: { key: string; value: { readonly blob: Blob; readonly at: number } };
}

/** The photos that this page has taken or read. Undo can bring one back after its save has gone. */
const taken = new Map<string, Blob>();

async function using<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await openDB<Schema>('waiting-photos', 1, {
    upgrade: (created) => void created.createObjectStore('photos'),
  });
  return work(database).finally(() => database.close());
}

/** Every key of one owner's lies in this range. */
function range(owner: string): IDBKeyRange {
  return IDBKeyRange.bound(`${owner} `, `${owner} ~`);
}

export function isOnDevice({ key }: Pick<StoredFile, 'key'>): boolean {
  return key.startsWith(ON_DEVICE);
}

/** The photos that this work has yet to upload. */
export function photosIn(work: readonly Work[]): StoredFile[] {
  return work.filter(isSave).flatMap(({ changes }) => filesIn(changes.photos).filter(isOnDevice));
}

export async function storePhotos(owner: string, photos: Photos): Promise<void> {
  if (photos.size > 0) {
    await using((database) => {
      const { store, done } = database.transaction('photos', 'readwrite', FLUSHED);
      const at = Date.now();
      const puts = [...photos].map(async ([key, blob]) =>
        store.put({ blob, at }, `${owner} ${key}`),
      );
      return Promise.all([done, ...puts]);
    });
  }
}

/** Stores a new photo, and gives its key. */
export async function takePhoto(owner: string, blob: Blob): Promise<string> {
  const key = ON_DEVICE + newRequestId();
  await storePhotos(owner, new Map([[key, blob]]));
  taken.set(key, blob);
  return key;
}

export async function readPhoto(owner: string, key: string): Promise<Blob | undefined> {
  const blob =
    taken.get(key) ?? (await using((database) => database.get('photos', `${owner} ${key}`)))?.blob;
  return blob && taken.set(key, blob).get(key);
}

/** Makes sure that the store has the photos of work that is about to be queued. */
export async function securePhotos(owner: string, work: readonly Work[]): Promise<void> {
  for (const { key } of photosIn(work)) {
    const blob = taken.get(key);
    if (blob && !(await using((database) => database.count('photos', `${owner} ${key}`)))) {
      await storePhotos(owner, new Map([[key, blob]]));
    }
  }
}

/** Deletes the photos that only `left` held, and those of drafts that were given up long ago. */
export async function releasePhotos(
  owner: string,
  left: readonly Work[],
  waiting: readonly Work[],
): Promise<void> {
  const keysIn = (work: readonly Work[]): Set<string> =>
    new Set(photosIn(work).map(({ key }) => `${owner} ${key}`));
  const [released, needed] = [keysIn(left), keysIn(waiting)];
  await using(async (database) => {
    const { store } = database.transaction('photos', 'readwrite');
    for (let at = await store.openCursor(range(owner)); at; at = await at.continue()) {
      if (!needed.has(at.key) && (released.has(at.key) || at.value.at < Date.now() - DRAFT_MS)) {
        await at.delete();
      }
    }
  });
}

function isSamePhoto(one: StoredFile, other: StoredFile): boolean {
  return one.name === other.name && one.size === other.size;
}

/** The save, with the server's copy in place of each photo that `row` has already. */
export function withSentPhotos(save: Save, row: Case): Save {
  const sent = (photos: unknown): StoredFile[] =>
    filesIn(photos).map(
      (photo) => (isOnDevice(photo) && row.photos.find((one) => isSamePhoto(one, photo))) || photo,
    );
  const { changes, before } = save;
  return changes.photos
    ? {
        ...save,
        changes: { ...changes, photos: sent(changes.photos) },
        before: { ...before, photos: sent(before.photos) },
      }
    : save;
}
