// Opens the storage that the operator has set up, and receives files into it.
import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { desc } from 'drizzle-orm';
import { fileTypeFromFile } from 'file-type';
import { oversized } from '../../core/fileFields';
import { upload, type Database } from '../database';
import { Code, Refusal } from '../refusal';
import { bucketFrom, type Bucket } from './permits';
import { confirmStored, diskStorage, s3StorageFrom, type Storage } from './storage';

/** What the server keeps and signs files with. */
export interface FileService {
  readonly storage: Storage;
  /** The local folder that holds uploads while they arrive. */
  readonly incoming: string;
  /** Signs addresses, tokens and policies. Every server reads it from the database. */
  readonly secret: string;
  /** Where signed forms go. Without one they come to this server. */
  readonly bucket?: Bucket;
}

/** All of the service that is known before the database is open. */
export function openFiles(data: string): Omit<FileService, 'secret'> {
  return {
    storage: s3StorageFrom(process.env) ?? diskStorage(join(data, 'files')),
    incoming: join(data, 'incoming'),
    bucket: bucketFrom(process.env),
  };
}

export const UNKNOWN_MIME = 'application/octet-stream';

export interface Arrival {
  readonly path: string;
  /** SHA-256 of the whole content. */
  readonly hash: string;
  readonly size: number;
  readonly mime: string;
}

export function tooLarge(maxBytes: number): Refusal {
  return new Refusal(Code.tooLarge, oversized({ kind: 'files', maxBytes }));
}

/** Gives `work` a temporary path for a file, and deletes whatever is left there afterwards. */
export async function withTemporaryFile<Result>(
  { incoming }: Pick<FileService, 'incoming'>,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(incoming, { recursive: true, mode: 0o700 });
  const path = join(incoming, randomUUID());
  return work(path).finally(() => rm(path, { force: true }));
}

/** Streams a file to `path`, measuring and hashing it on the way. */
export async function receive(
  source: AsyncIterable<Uint8Array>,
  path: string,
  maxBytes: number,
): Promise<Arrival> {
  const digest = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) {
        throw tooLarge(maxBytes);
      }
      digest.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured, createWriteStream(path, { mode: 0o600, flush: true }));
  if (size === 0) {
    throw new Refusal(Code.invalid, ['不能上传空文件', 'The file is empty']);
  }
  // The detector throws on some damaged files, which are then of no known type.
  const detected = await fileTypeFromFile(path).catch(() => undefined);
  return { path, hash: digest.digest('hex'), size, mime: detected?.mime ?? UNKNOWN_MIME };
}

/** Stores, reads and removes a small file, to find wrong settings before a user does. */
export function tryStorage(files: Pick<FileService, 'storage' | 'incoming'>): Promise<void> {
  const content = Buffer.from(randomUUID());
  return withTemporaryFile(files, async (path) => {
    const { hash } = await receive(Readable.from(content), path, content.length);
    await files.storage.put(hash, path);
    await confirmStored(files.storage, hash);
    await files.storage.remove(hash);
  });
}

/** Detects a server that shares the site's database but not its file storage. */
export async function lacksNewestUpload(db: Database, storage: Storage): Promise<boolean> {
  const [newest] = await db.select().from(upload).orderBy(desc(upload.createdAt)).limit(1);
  try {
    if (newest) {
      await confirmStored(storage, newest.hash);
    }
    return false;
  } catch {
    return true;
  }
}
