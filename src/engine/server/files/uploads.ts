// The record of each upload, and its content in storage.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { and, eq, lt, notExists, sum, type SQL } from 'drizzle-orm';
import { DRAFT_DAYS, formatSize, MB, mediaTypeOf } from '@/config';
import { cleanName, isFileKey, type StoredFile } from '../../core/wire';
import { attachment, takeTurn, upload, type Database } from '../database';
import { Code, Refusal } from '../refusal';
import { ownerOfKey } from './permits';
import type { Arrival, FileService } from './service';
import { confirmStored, type Storage } from './storage';

export type Upload = typeof upload.$inferSelect;
type NewUpload = typeof upload.$inferInsert;

/** An upload outlasts the draft that holds it, which may be set aside a day after it. */
const LOOSE_DAYS = DRAFT_DAYS + 1;
const LOOSE_LIFE_MS = LOOSE_DAYS * 24 * 3_600_000;
/** What one user may have uploaded that no row holds. */
const MAX_LOOSE_BYTES = 2048 * MB;

export function toFile({ key, name, mime, size }: Upload): StoredFile {
  return { key, name, type: mediaTypeOf(mime), mime, size };
}

export async function findUpload(db: Database, key: unknown): Promise<Upload | undefined> {
  const [found] = isFileKey(key) ? await db.select().from(upload).where(eq(upload.key, key)) : [];
  return found;
}

export function isLoose(db: Database): SQL {
  return notExists(db.select().from(attachment).where(eq(attachment.key, upload.key)));
}

async function refuseIfFull(db: Database, accountId: number, size: number): Promise<void> {
  const [loose] = await db
    .select({ bytes: sum(upload.size) })
    .from(upload)
    .where(and(eq(upload.accountId, accountId), isLoose(db)));
  if (Number(loose?.bytes) + size > MAX_LOOSE_BYTES) {
    const limit = formatSize(MAX_LOOSE_BYTES);
    throw new Refusal(Code.tooMany, [
      `已上传但未保存的文件不能超过 ${limit}。请先保存，或 ${LOOSE_DAYS} 天后再试`,
      `Uploads that no record holds may total ${limit}. Save them, or try again in ${LOOSE_DAYS} days`,
    ]);
  }
}

/** Takes the hash's lock, since another upload may be arriving with the same content. */
async function removeUnlessUsed(db: Database, storage: Storage, hash: string): Promise<void> {
  await takeTurn(db, hash);
  if ((await db.$count(upload, eq(upload.hash, hash))) === 0) {
    await storage.remove(hash);
  }
}

async function enter(db: Database, storage: Storage, row: NewUpload): Promise<Upload> {
  await refuseIfFull(db, ownerOfKey(row.key), row.size);
  await takeTurn(db, row.hash);
  await db.insert(upload).values(row).onConflictDoNothing();
  const kept = await findUpload(db, row.key);
  if (kept?.hash !== row.hash) {
    throw new Refusal(Code.conflict, ['该路径已有另一个文件', 'Another file has this key']);
  }
  // Before the lock was taken, a sweep may have removed the same content.
  await confirmStored(storage, row.hash);
  return kept;
}

/** Stores what has arrived under `key`. Sending the same content to a key again changes nothing. */
export async function keep(
  database: Database,
  { storage }: FileService,
  { path, ...content }: Arrival,
  { key, name }: Pick<Upload, 'key' | 'name'>,
): Promise<Upload> {
  if (!isFileKey(key)) {
    throw new Refusal(Code.invalid, [
      '文件路径只能包含字母、数字和 _ . - /，且不能过长',
      'The path may have only letters, digits and _ . - /, and must not be too long',
    ]);
  }
  // Outside the transaction, so that a slow bucket holds no connection to the database.
  await storage.put(content.hash, path);
  const row = { ...content, key, accountId: ownerOfKey(key), name: cleanName(name) };
  try {
    return await database.transaction((db) => enter(db, storage, row));
  } catch (error) {
    if (error instanceof Refusal) {
      await database.transaction((db) => removeUnlessUsed(db, storage, row.hash));
    }
    throw error;
  }
}

async function clearIncoming(folder: string, cutOff: Date): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    const found = await stat(path).catch(() => undefined);
    if (found && found.mtime < cutOff) {
      await rm(path, { force: true });
    }
  }
}

/** Deletes the old uploads that no row holds, and what a crash left half received. */
export async function forgetLooseUploads(database: Database, service: FileService): Promise<void> {
  const cutOff = new Date(Date.now() - LOOSE_LIFE_MS);
  const expired = and(lt(upload.createdAt, cutOff), isLoose(database));
  const hashes = await database.selectDistinct({ hash: upload.hash }).from(upload).where(expired);
  for (const { hash } of hashes) {
    // If storage fails the rows stay, so the next sweep tries again.
    await database.transaction(async (db) => {
      await takeTurn(db, hash);
      await db.delete(upload).where(and(eq(upload.hash, hash), expired));
      await removeUnlessUsed(db, service.storage, hash);
    });
  }
  await clearIncoming(service.incoming, cutOff);
}
