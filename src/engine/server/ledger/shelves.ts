// The ledger's files, one a month, and the folders and buckets that hold them.
import { createHmac, hash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { eq } from 'drizzle-orm';
import { setting, type Database } from '../database';
import type { BucketClient } from '../files/bucket';
import { withTemporaryFile, type FileService } from '../files/service';
import { flush, isMissing } from '../files/storage';
import type { Decision } from '.';

export const LEDGER_FOLDER = 'ledger';

export interface Shelf {
  /** For the operator. */
  readonly place: string;
  read(name: string): Promise<string>;
  /** Whole or not at all. Once this returns, the file survives a crash. */
  write(name: string, content: string): Promise<void>;
}

export function folderShelf(given: string): Shelf {
  const place = resolve(given);
  return {
    place,
    read: (name) => readFile(join(place, name), 'utf8'),
    async write(name, content): Promise<void> {
      const draft = join(place, `.${randomUUID()}`);
      if (await mkdir(place, { recursive: true, mode: 0o700 })) {
        await flush(dirname(place));
      }
      await writeFile(draft, content, { mode: 0o600, flush: true })
        .then(() => rename(draft, join(place, name)))
        .finally(() => rm(draft, { force: true }));
      await flush(place);
    },
  };
}

export function bucketShelf(
  place: string,
  bucket: BucketClient,
  files: Pick<FileService, 'incoming'>,
): Shelf {
  return {
    place,
    read: async (name) => text(await bucket.read(`${LEDGER_FOLDER}/${name}`)),
    write: (name, content) =>
      withTemporaryFile(files, async (path) => {
        await writeFile(path, content, { mode: 0o600 });
        await bucket.put(`${LEDGER_FOLDER}/${name}`, path, hash('sha256', content));
      }),
  };
}

export async function readSetting(db: Database, name: string): Promise<string | undefined> {
  return (await db.select().from(setting).where(eq(setting.name, name)))[0]?.value;
}

/** Made from a secret that every backup of the site holds, those from before the ledger too. */
export async function ledgerKey(db: Database): Promise<string> {
  return hash('sha256', `ledger ${await readSetting(db, 'envelopeKey')}`);
}

/** Such as `2027-01`, in UTC. */
export function monthOf(at: number): string {
  return new Date(Math.floor(at / 1000)).toISOString().slice(0, 7);
}

/** The first microsecond of the month that is `later` months on. */
export function startOf(month: string, later: number = 0): number {
  const first = new Date(month);
  return first.setUTCMonth(first.getUTCMonth() + later) * 1000;
}

/** Sites that share a place do not share a file. */
function fileName(key: string, month: string): string {
  return `${hash('sha256', key).slice(0, 12)}-${month}.txt`;
}

/** Each line is signed, so a torn one is known, and whoever can write to the place cannot erase a child. */
function signed(key: string, json: string): string {
  return `${createHmac('sha256', key).update(json).digest('hex').slice(0, 32)} ${json}`;
}

interface Page {
  readonly decisions: readonly Decision[];
  /** How many lines are torn or altered. */
  readonly damaged: number;
}

/** Undefined if the shelf has no file for that month. */
export async function readMonth(
  shelf: Shelf,
  key: string,
  month: string,
): Promise<Page | undefined> {
  const content = await shelf
    .read(fileName(key, month))
    .catch((error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)));
  const lines = content?.split(/\r?\n/).filter(Boolean);
  const decisions = (lines ?? []).flatMap((line) => {
    const json = line.slice(line.indexOf(' ') + 1);
    return line === signed(key, json) ? [JSON.parse(json) as Decision] : [];
  });
  return lines && { decisions, damaged: lines.length - decisions.length };
}

/** Never drops a decision, since the file may know more than a restored database does. */
export async function addToMonth(
  shelf: Shelf,
  key: string,
  month: string,
  added: readonly Decision[],
): Promise<void> {
  const page = await readMonth(shelf, key, month);
  const all = new Map([...(page?.decisions ?? []), ...added].map((each) => [each.id, each]));
  if (all.size !== page?.decisions.length) {
    const lines = [...all.values()].map((each) => `${signed(key, JSON.stringify(each))}\n`);
    await shelf.write(fileName(key, month), lines.join(''));
  }
}
