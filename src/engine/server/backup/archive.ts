// A backup is a gzipped tar file, written and read as a stream. It holds, in order: its manifest,
// each table in parts, the files, and an end mark. Once the site has a recovery key, age encrypts it.
import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { fileTypeFromFile } from 'file-type';
import tar from 'tar-stream';
import { z } from 'zod';
import { flush } from '../files/storage';
import { OperatorError } from '../runtime/installation';
import { whileRoomIn } from './disk';
import { decrypt, encrypt, isEncrypted } from './encryption';

export const FORMAT = 'oral-health-admin backup';
/** Raise it when an earlier release could no longer read what is written. */
export const FORMAT_VERSION = 1;

export const MANIFEST = 'backup.json';
export const END = 'end.json';

/** The part of the manifest that every version of the format has. */
export const labelSchema = z.object({ format: z.literal(FORMAT), version: z.int() });

export const manifestSchema = labelSchema.extend({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  /** By table: its columns, in the order of each row's values. */
  tables: z.record(z.string(), z.array(z.string())),
  /** By sequence: the last number it gave. */
  sequences: z.record(z.string(), z.string()),
});

export type BackupManifest = z.infer<typeof manifestSchema>;

/** The end mark counts the entries before it, so a missing one is detected. */
export const endSchema = z.object({ entries: z.int() });

export function partName(table: string, part: number): string {
  return `tables/${table}/${String(part).padStart(6, '0')}.json`;
}

export function tableOfPart(name: string): string | undefined {
  return /^tables\/(.+)\/\d+\.json$/.exec(name)?.[1];
}

export function fileName(hash: string): string {
  return `files/${hash}`;
}

export function hashOfFile(name: string): string | undefined {
  return /^files\/([\da-f]{64})$/.exec(name)?.[1];
}

/** Where an entry belongs in the order, from 0, or -1 if no backup has such an entry. */
export function entryRank(name: string): number {
  return [name === MANIFEST, tableOfPart(name), hashOfFile(name), name === END].findIndex(Boolean);
}

export async function hashContent(content: AsyncIterable<Buffer>): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of content) {
    digest.update(chunk);
  }
  return digest.digest('hex');
}

/** Ends the name of a file that is still being written. */
export const PARTIAL = '.partial';

/** The default of 6 takes much longer, for little gain. */
const GZIP = { level: 3, chunkSize: 256 * 1024 };

export interface Entry {
  readonly name: string;
  readonly size: number;
  readonly content: AsyncIterable<Buffer>;
}

export type AddEntry = (entry: Entry) => Promise<void>;

export function textEntry(name: string, text: string): Entry {
  const content = Buffer.from(text);
  return { name, size: content.length, content: Readable.from(content) };
}

export function refuseToOverwrite(file: string): void {
  if (existsSync(file)) {
    throw new OperatorError(`${file} exists already. Give another name, or move that file away.`);
  }
}

/** The file takes its name only once it is whole and on the disk. Only its owner may read it. */
export async function writeWhole(
  file: string,
  content: AsyncIterable<Uint8Array>,
  publicKey?: string,
): Promise<void> {
  const draft = `${file}.${randomBytes(4).toString('hex')}${PARTIAL}`;
  try {
    const allowed = whileRoomIn(dirname(file), content);
    await pipeline(
      publicKey ? encrypt(allowed, publicKey) : allowed,
      createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }),
    );
    refuseToOverwrite(file);
    await rename(draft, file);
    await flush(dirname(file));
  } finally {
    await rm(draft, { force: true });
  }
}

export async function writeArchive(
  file: string,
  fill: (add: AddEntry) => Promise<void>,
  publicKey?: string,
): Promise<void> {
  const [archive, zipped] = [tar.pack(), createGzip(GZIP)];
  // Whichever side fails first stops the other, and the writing has that first error.
  const packed = pipeline(archive, zipped).catch(() => {});
  const filled = fill(({ name, size, content }) =>
    pipeline(
      content,
      archive.entry({ name, size, mode: 0o600 }) as unknown as NodeJS.WritableStream,
    ),
  ).then(
    () => archive.finalize(),
    (error: Error) => archive.destroy(error),
  );
  try {
    await writeWhole(file, zipped, publicKey);
  } finally {
    zipped.destroy();
    await Promise.all([packed, filled]);
  }
}

/** Each entry must be read to its end. The checksum is tested after the last one. */
export async function* readArchive(
  file: string,
  keys: readonly string[] = [],
): AsyncGenerator<Entry> {
  // Some browsers gunzip what they download.
  const isBare = (await fileTypeFromFile(file))?.ext === 'tar';
  const archive = tar.extract();
  const reading = pipeline(
    (await isEncrypted(file)) ? decrypt(createReadStream(file), keys) : createReadStream(file),
    isBare ? new PassThrough() : createGunzip(GZIP),
    archive as unknown as NodeJS.WritableStream,
  );
  // A failure also reaches the loop, which may then never get to await this.
  reading.catch(() => {});
  for await (const content of archive) {
    const { name, size, type } = content.header;
    if (type === 'directory') {
      content.resume();
    } else {
      yield { name, size, content: content as AsyncIterable<Buffer> };
    }
  }
  await reading;
}
