// The files in the backup folder. Only those with the server's own names are ever changed.
import { createReadStream, existsSync } from 'node:fs';
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { and, eq, inArray } from 'drizzle-orm';
import { formatTime } from '@/config';
import { backup, type Database } from '../database';
import { PARTIAL, writeWhole } from './archive';
import { isEncrypted } from './encryption';
import { recall } from './state';

export const ENCRYPTED = '.age';
/** In the name of a backup that was made before an upgrade, ahead of its first migration's number. */
export const BEFORE = '-before-';

/** A partial file that has not grown for so long, or a copy that has not moved, has no process. */
export const IDLE_MS = 10 * 60_000;

const OUR_NAME = /^oral-health-\d{4}-\d\d-\d\d-\d{6}(-before-\w+)?\.tar\.gz(\.age)?$/;

/** The name that a partial file would have taken. */
function wholeName(name: string): string | undefined {
  return name.endsWith(PARTIAL) ? name.replace(/\.[\da-f]{8}\.partial$/, '') : undefined;
}

export function isOurName(name: string): boolean {
  return OUR_NAME.test(name);
}

/**
 * Such as `oral-health-2026-03-01-020000.tar.gz`, in China's time, so that names sort by age. A
 * backup that follows another within the second takes the next second's name.
 */
export async function newFileIn(db: Database, folder: string, mark: string = ''): Promise<string> {
  for (let time = Date.now(); ; time += 1000) {
    const iso = new Date(time).toISOString();
    const stamp = formatTime(iso).replace(' ', '-').replace(':', '') + iso.slice(17, 19);
    const file = join(folder, `oral-health-${stamp}${mark}.tar.gz`);
    if (!existsSync(file) && !existsSync(file + ENCRYPTED)) {
      return (await recall(db, 'key')) ? file + ENCRYPTED : file;
    }
  }
}

function namesIn(folder: string): Promise<string[]> {
  // A folder that cannot be used fails the backup itself, which is recorded.
  return readdir(folder).catch(() => []);
}

/** The latest first. */
export async function backupsIn(folder: string): Promise<string[]> {
  const names = (await namesIn(folder)).filter(isOurName);
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}

export async function removeAll(files: readonly string[]): Promise<void> {
  await Promise.all(files.map((file) => rm(file, { force: true })));
}

/** While backups are incomplete, the names of the last ones that held what the next one lacked. */
export async function lastToHoldLostFiles(db: Database): Promise<string[]> {
  const runs = await db
    .select({ file: backup.file, lost: backup.lostFiles })
    .from(backup)
    .where(and(eq(backup.scheduled, true), inArray(backup.outcome, ['succeeded', 'incomplete'])))
    .orderBy(backup.id);
  const lastWhole = runs.findLastIndex(({ lost }) => lost === 0);
  return runs
    .filter(({ lost }, index) => index >= lastWhole && (runs[index + 1]?.lost ?? 0) > lost)
    .map(({ file }) => basename(file));
}

/** The latest first. */
async function expirable(db: Database, folder: string): Promise<string[]> {
  const spared = await lastToHoldLostFiles(db);
  return (await backupsIn(folder)).filter((file) => !spared.includes(basename(file)));
}

/** Removes the backups from before `oldest`, those made for an upgrade included. */
export async function removeOlder(db: Database, folder: string, oldest: string): Promise<void> {
  const isOlder = (file: string): boolean => basename(file) < basename(oldest);
  await removeAll((await expirable(db, folder)).filter(isOlder));
}

/** Keeps `keep` backups. One made for an upgrade is not counted, and goes when they are all newer. */
export async function rotate(
  db: Database,
  folder: string,
  keep: number,
  made: string,
): Promise<void> {
  // The new one stays whatever its name, since the clock may once have run ahead.
  const others = (await expirable(db, folder)).filter(
    (file) => !file.startsWith(made) && !basename(file).includes(BEFORE),
  );
  await removeAll(others.slice(keep - 1));
  const kept = [made, ...others.slice(0, keep - 1)].sort();
  if (kept.length === keep) {
    await removeOlder(db, folder, String(kept[0]));
  }
}

/** Removes the partial files of the backups named, unless written to within `idleMs`. */
export async function removePartial(
  folder: string,
  isNamed: (name: string) => boolean,
  idleMs: number = -Infinity,
): Promise<void> {
  for (const name of await namesIn(folder)) {
    const [whole, file] = [wholeName(name), join(folder, name)];
    if (whole && whole !== name && isNamed(whole)) {
      // Another server may be removing it too, and a command's folder may be closed to this one.
      await stat(file)
        .then(({ mtimeMs }) => (Date.now() - mtimeMs > idleMs ? rm(file) : undefined))
        .catch(() => {});
    }
  }
}

/** For whoever alone may be writing a backup. A plain one may be being encrypted meanwhile. */
export function removePartialBackups(folder: string): Promise<void> {
  const hasPlainTwin = (name: string): boolean =>
    name.endsWith(ENCRYPTED) && existsSync(join(folder, basename(name, ENCRYPTED)));
  return removePartial(folder, (name) => isOurName(name) && !hasPlainTwin(name));
}

/** Removes what a killed backup left, wherever it was to go. */
export function removePartialOf(file: string, idleMs?: number): Promise<void> {
  return removePartial(dirname(file), (name) => name === basename(file), idleMs);
}

/** Replaces each backup from before the recovery key with an encrypted one. */
export async function encryptPlain(
  db: Database,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  const key = await recall(db, 'key');
  const plain = key ? (await backupsIn(folder)).filter((file) => !file.endsWith(ENCRYPTED)) : [];
  for (const from of plain) {
    const file = from + ENCRYPTED;
    try {
      // The first is true if the key came as the backup began; the second, after a kill just here.
      if (await isEncrypted(from)) {
        await rename(from, file);
      } else if (!existsSync(file)) {
        await writeWhole(file, createReadStream(from, { signal }), key?.publicKey);
      }
    } catch (error) {
      // It may just have expired, or another server that shares the folder was quicker.
      if (existsSync(from) && !existsSync(file)) {
        throw error;
      }
      continue;
    }
    const { size } = await stat(file);
    await db.update(backup).set({ file, size }).where(eq(backup.file, from));
    await rm(from, { force: true });
  }
}
