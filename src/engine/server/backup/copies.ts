// Copies encrypted backups to the site's bucket, and deletes the older copies there.
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { MB } from '@/config';
import type { Database } from '../database';
import { bucketClient, type BucketClient } from '../files/bucket';
import { StorageFailure } from '../files/transfer';
import { isEncrypted } from './encryption';
import { lastToHoldLostFiles } from './folder';
import { copiesIn, remember, type BucketSettings, type Copy } from './state';

/** S3 takes 10,000 parts, and no more than 5 GB in one call. */
const PART_BYTES = 8 * MB;
const MAX_PARTS = 10_000;
const TRIAL_MS = 15_000;

/** Does all that a copy needs, to find wrong settings as they are saved. */
export async function tryBucket(settings: BucketSettings): Promise<void> {
  const client = bucketClient(settings, AbortSignal.timeout(TRIAL_MS));
  const name = `oral-health-trial-${randomUUID()}`;
  await client.putInParts(name, await client.beginParts(name), Readable.from([Buffer.from(name)]));
  const stored = await text(await client.read(name));
  await client.remove(name);
  if (stored !== name) {
    throw new StorageFailure(`${settings.url} did not give back what was stored there`);
  }
}

async function dropParts(client: BucketClient, { name, uploadId }: Copy): Promise<void> {
  if (uploadId) {
    await client.dropParts(name, uploadId).catch((error: StorageFailure) => {
      if (!error.answer?.startsWith('404')) {
        throw error;
      }
    });
  }
}

/** Records the copy as it goes, so that the next try can clear up after a kill. */
export async function copyToBucket(
  db: Database,
  settings: BucketSettings,
  file: string,
  signal: AbortSignal,
): Promise<void> {
  const [client, name] = [bucketClient(settings, signal), basename(file)];
  const earlier = (await copiesIn(db, settings)).find((copy) => copy.name === name);
  let uploadId = earlier?.uploadId;
  const note = (state: Partial<Copy>): Promise<void> =>
    remember(db, `copy ${settings.url} ${name}`, { name, at: new Date().toISOString(), ...state });
  try {
    if (!(await isEncrypted(file))) {
      throw new Error(`${file} is not encrypted, so it may not leave the server`);
    }
    await (earlier && dropParts(client, earlier));
    uploadId = await client.beginParts(name);
    await note({ uploadId });
    const highWaterMark = Math.max(PART_BYTES, Math.ceil((await stat(file)).size / MAX_PARTS));
    async function* parts(): AsyncGenerator<Buffer> {
      for await (const part of createReadStream(file, { highWaterMark })) {
        yield part as Buffer;
        // Tells other servers that this one is still at it.
        await note({ uploadId });
      }
    }
    await client.putInParts(name, uploadId, parts());
    await note({ done: true });
  } catch (error) {
    await note({ uploadId, error: signal.aborted ? undefined : (error as Error).message });
    throw error;
  }
}

/** Keeps the newest `keep` whole copies. It deletes only what this site put there. */
export async function pruneCopies(
  db: Database,
  settings: BucketSettings,
  keep: number,
  signal: AbortSignal,
): Promise<void> {
  const client = bucketClient(settings, signal);
  const spared = await lastToHoldLostFiles(db);
  const copies = (await copiesIn(db, settings)).filter(({ name }) => !spared.includes(name));
  const kept = copies.filter(({ uploadId, error }) => !uploadId && !error).slice(0, keep);
  // One that was begun after the newest whole one may still be under way.
  const over = copies.slice(copies.findIndex(({ done }) => done) + 1);
  for (const copy of kept.length > 0 ? over.filter((each) => !kept.includes(each)) : []) {
    await dropParts(client, copy);
    await client.remove(copy.name);
    await remember(db, `copy ${settings.url} ${copy.name}`, undefined);
  }
}
