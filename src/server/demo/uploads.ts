// The demo's pictures, as if they had been uploaded.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import type { StoredFile } from '@/engine/core/wire';
import { upload, type Database } from '@/engine/server/database';
import { newFolder } from '@/engine/server/files/permits';
import { withTemporaryFile, type FileService } from '@/engine/server/files/service';
import { toFile, type Upload } from '@/engine/server/files/uploads';
import { packagePath } from '@/engine/server/runtime/installation';

const PICTURES = ['sealant', 'fluoride', 'brushing'] as const;

export type Pictures = Record<(typeof PICTURES)[number], StoredFile>;

async function load(name: string): Promise<{ content: Buffer; hash: string }> {
  const content = await readFile(packagePath(`src/server/demo/pictures/${name}.png`));
  return { content, hash: createHash('sha256').update(content).digest('hex') };
}

/** Records the uploads, so that rows can hold them. */
export async function enterPictures(db: Database, accountId: number): Promise<Pictures> {
  const entered: Partial<Pictures> = {};
  for (const picture of PICTURES) {
    const { content, hash } = await load(picture);
    const name = `${picture}.png`;
    const facts = { accountId, name, mime: 'image/png', size: content.length, hash };
    const [row] = await db
      .insert(upload)
      .values({ ...facts, key: newFolder(accountId) + name })
      .returning();
    entered[picture] = toFile(row as Upload);
  }
  return entered as Pictures;
}

/** Done at every start, since a demo's database may be older than this server's data folder. */
export async function storePictures(files: FileService): Promise<void> {
  for (const picture of PICTURES) {
    const { content, hash } = await load(picture);
    await withTemporaryFile(files, async (path) => {
      await writeFile(path, content, { mode: 0o600 });
      await files.storage.put(hash, path);
    });
  }
}
