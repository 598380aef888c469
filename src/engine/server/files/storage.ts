import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { OperatorError } from '../operatorError';

/** Both ends are included. */
interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** Keeps contents under their own SHA-256, so one never replaces another. */
export interface Storage {
  readonly kind: 'disk' | 's3';
  /** Takes over the local file at `path`. Once this returns, the content survives a crash. */
  put(hash: string, path: string): Promise<void>;
  read(hash: string, range?: ByteRange): Promise<Readable>;
  remove(hash: string): Promise<void>;
}

/** The bucket cannot be reached, or refuses. The message says which, for the operator. */
export class StorageFailure extends OperatorError {}

/** Whether `read` failed because there is no such content, and not because storage is failing. */
export function isMissing(error: unknown): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return error instanceof StorageFailure ? message.endsWith('404 NoSuchKey') : code === 'ENOENT';
}

export async function flush(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

export function diskStorage(folder: string): Storage {
  const placeOf = (hash: string): string => join(folder, hash.slice(0, 2), hash);
  return {
    kind: 'disk',
    async put(hash, path): Promise<void> {
      const place = placeOf(hash);
      await mkdir(dirname(place), { recursive: true, mode: 0o700 });
      await rename(path, place);
      await flush(dirname(place));
    },
    async read(hash, range): Promise<Readable> {
      // Opened first, so that a lost file fails before any header is sent.
      return (await open(placeOf(hash))).createReadStream(range);
    },
    remove: (hash) => rm(placeOf(hash), { force: true }),
  };
}

/** Throws unless the content can be read. */
export async function confirmStored(storage: Storage, hash: string): Promise<void> {
  await buffer(await storage.read(hash, { start: 0, end: 0 }));
}
