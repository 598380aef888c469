// Storage has no transactions. So an erasure marks the uploads as long forgotten, and they are
// deleted once it has committed: at once, or after a failure by the hourly sweep.
import { and, inArray, not } from 'drizzle-orm';
import { filesIn } from '../../../engine/core/parseFiles';
import { upload } from '../../../engine/server/database/systemTables';
import { isLoose } from '../../../engine/server/files/uploads';
import type { Context } from '../../../engine/server/gateway';
import { isOnReadableRow } from '../../../engine/server/gateway/attachments';

/** `held` are values of the photos field. It gives how many of the pictures stay on rows that the admin may read. */
export async function abandonPhotos(context: Context, held: readonly unknown[]): Promise<number> {
  const { db } = context;
  const keys = held
    .flatMap(filesIn)
    .flatMap(({ key, thumbnail }) => (thumbnail ? [key, thumbnail.key] : key));
  const hashes = db.select({ hash: upload.hash }).from(upload).where(inArray(upload.key, keys));
  // The same picture may have been sent again, and never saved.
  const samePicture = inArray(upload.hash, hashes);
  await db
    .update(upload)
    .set({ name: '', createdAt: new Date(0) })
    .where(and(samePicture, isLoose(db)));
  const kept = await db
    .select({ key: upload.key, hash: upload.hash })
    .from(upload)
    .where(and(samePicture, not(isLoose(db))));
  const seen = new Set<string>();
  for (const { key, hash } of kept) {
    if (await isOnReadableRow(context, key)) {
      seen.add(hash);
    }
  }
  return seen.size;
}
