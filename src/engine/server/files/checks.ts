// Finds out that storage is wrongly set up before a user does.
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { desc } from 'drizzle-orm';
import type { Database } from '../database/connection';
import { upload } from '../database/systemTables';
import { receive, withLandingPlace } from './arrival';
import type { FileService } from './service';
import { confirmStored, type Storage } from './storage';

/** Takes a small file the whole way that an upload goes, and back. */
export function tryStorage(files: Pick<FileService, 'storage' | 'incoming'>): Promise<void> {
  const content = Buffer.from(randomUUID());
  return withLandingPlace(files, async (path) => {
    const { hash } = await receive(Readable.from(content), path, content.length);
    await files.storage.put(hash, path);
    await confirmStored(files.storage, hash);
    await files.storage.remove(hash);
  });
}

/** True of a server that shares the site's database, and not its files. */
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
