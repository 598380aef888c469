// Finds out that storage is wrongly set up before a user does.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { desc } from 'drizzle-orm';
import type { Database } from '../database/connection';
import { upload } from '../database/systemTables';
import { sha256 } from '../digest';
import { withLandingPlace } from './arrival';
import type { FileService } from './service';
import { confirmStored, type Storage } from './storage';

/** Takes a small file the whole way that an upload goes, and back. */
export function tryStorage(files: Pick<FileService, 'storage' | 'incoming'>): Promise<void> {
  const content = randomUUID();
  const hash = sha256(content);
  return withLandingPlace(files, async (path) => {
    await writeFile(path, content);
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
