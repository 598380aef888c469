// Where the contents of uploads are kept: on the server's disk, or in an S3-compatible bucket
// that several servers can share.
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { settingsFrom } from '../runtime/settings';
import { bucketClient, type BucketClient } from './bucket';
import { StorageFailure, type ByteRange } from './transfer';

/** Keeps contents under their own SHA-256, so one never replaces another. */
export interface Storage {
  readonly kind: 'disk' | 's3';
  /** Takes over the local file at `path`. Once this returns, the content survives a crash. */
  put(hash: string, path: string): Promise<void>;
  read(hash: string, range?: ByteRange): Promise<Readable>;
  remove(hash: string): Promise<void>;
}

/** Whether `read` failed because there is no such content, and not because storage is failing. */
export function isMissing(error: unknown): boolean {
  return error instanceof StorageFailure
    ? error.answer === '404 NoSuchKey'
    : (error as NodeJS.ErrnoException).code === 'ENOENT';
}

/** Makes a folder's new names survive a crash. Windows refuses to sync a folder. */
export async function flush(folder: string): Promise<void> {
  if (process.platform !== 'win32') {
    const handle = await open(folder);
    await handle.sync().finally(() => handle.close());
  }
}

export function diskStorage(folder: string): Storage {
  const placeOf = (hash: string): string => join(folder, hash.slice(0, 2), hash);
  return {
    kind: 'disk',
    async put(hash, path): Promise<void> {
      const place = placeOf(hash);
      await mkdir(dirname(place), { recursive: true, mode: 0o700 });
      // Windows will not replace a file that is being read, and that one has the same content.
      await rename(path, place).catch((error: NodeJS.ErrnoException) =>
        error.code === 'EPERM' && existsSync(place) ? rm(path) : Promise.reject(error),
      );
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

const ADDRESS = "Give the bucket's address, such as https://oral-health.s3.example.org";

const settings = z.object({
  ORAL_HEALTH_S3_URL: z
    .url({ protocol: /^https?$/, error: ADDRESS })
    .regex(/^[^@?#]*$/, 'Give an address without a password or a query'),
  ORAL_HEALTH_S3_ACCESS_KEY: z.string('Give the access key'),
  ORAL_HEALTH_S3_SECRET_KEY: z.string('Give the secret key'),
  ORAL_HEALTH_S3_REGION: z.string().default('us-east-1'),
});

/** These variables are the only source of the address and the keys. */
export function fileBucketFrom(environment: NodeJS.ProcessEnv): BucketClient | undefined {
  const given = settingsFrom(environment, settings, 'The S3 settings');
  if (!given) {
    return undefined;
  }
  return bucketClient({
    url: given.ORAL_HEALTH_S3_URL,
    region: given.ORAL_HEALTH_S3_REGION,
    accessKey: given.ORAL_HEALTH_S3_ACCESS_KEY,
    secretKey: given.ORAL_HEALTH_S3_SECRET_KEY,
  });
}

export function s3StorageFrom(environment: NodeJS.ProcessEnv): Storage | undefined {
  const bucket = fileBucketFrom(environment);
  if (!bucket) {
    return undefined;
  }
  return {
    ...bucket,
    kind: 's3',
    async put(hash, path): Promise<void> {
      // The content's name is also the checksum that the signature asks for.
      await bucket.put(hash, path, hash);
      await rm(path);
    },
  };
}
