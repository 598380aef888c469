import { stat } from 'node:fs/promises';
import { gt, sql } from 'drizzle-orm';
import type { Database } from '../database/connection';
import { appliedMigrations } from '../database/migrate';
import { upload } from '../database/systemTables';
import { isMissing, type Storage } from '../files/storage';
import { textEntry, writeArchive, type AddEntry, type Entry } from './archive';
import { listOfNames, MIGRATION_TABLE, readSequences, tablesIn } from './catalogue';
import {
  END,
  fileName,
  FORMAT,
  FORMAT_VERSION,
  hashOf,
  MANIFEST,
  partName,
  type Manifest,
} from './format';
import { lossOf, type LostFile } from './lost';
import { partsOf } from './rows';

const FILES_IN_PAGE = 1000;

/** What is backed up. */
export interface Source {
  readonly db: Database;
  readonly storage: Storage;
  readonly signal: AbortSignal;
}

export interface Written {
  readonly size: number;
  readonly lost: readonly LostFile[];
}

type Content = { readonly hash: string; readonly size: number };

/** The manifest and every table, from one snapshot. */
async function addDatabase(database: Database, add: AddEntry): Promise<void> {
  const names = (await tablesIn(database)).keys();
  const settings = { isolationLevel: 'repeatable read', accessMode: 'read only' } as const;
  await database.transaction(async (db) => {
    // Before the snapshot begins, since a migration or a recount does not respect one.
    await db.execute(sql`lock table ${listOfNames(names)} in access share mode`);
    await db.execute(sql`set local datestyle = iso`);
    const tables = [...(await tablesIn(db))]
      .filter(([table]) => table !== MIGRATION_TABLE)
      .map(([table, types]): [string, string[]] => [table, [...types.keys()]]);
    const manifest: Manifest = {
      format: FORMAT,
      version: FORMAT_VERSION,
      createdAt: new Date().toISOString(),
      migrations: await appliedMigrations(db),
      tables: Object.fromEntries(tables),
      sequences: await readSequences(db),
    };
    await add(textEntry(MANIFEST, JSON.stringify(manifest, null, 1)));
    for (const [table, columns] of tables) {
      let number = 0;
      for await (const part of partsOf(db, table, columns)) {
        await add(textEntry(partName(table, ++number), part));
      }
    }
  }, settings);
}

/**
 * Read after the snapshot has ended, so that copying files holds up no call to the embedded
 * database. Contents never change and the sweep waits for a backup, so these include the snapshot's.
 */
async function* contentsIn(db: Database): AsyncGenerator<Content> {
  let after: string | undefined = '';
  while (after !== undefined) {
    const page: Content[] = await db
      .selectDistinctOn([upload.hash], { hash: upload.hash, size: upload.size })
      .from(upload)
      .where(gt(upload.hash, after))
      .orderBy(upload.hash)
      .limit(FILES_IN_PAGE);
    yield* page;
    after = page.at(-1)?.hash;
  }
}

/** Nothing if it is gone or damaged. It is checked first, since an entry cannot be taken back. */
async function entryOf(storage: Storage, { hash, size }: Content): Promise<Entry | undefined> {
  try {
    const isIntact = (await hashOf(await storage.read(hash))) === hash;
    return isIntact ? { name: fileName(hash), size, content: await storage.read(hash) } : undefined;
  } catch (error) {
    if (isMissing(error)) {
      return undefined;
    }
    throw error;
  }
}

export async function writeBackup({ db, storage, signal }: Source, file: string): Promise<Written> {
  const lost: LostFile[] = [];
  let entries = 0;
  await writeArchive(file, async (append) => {
    const add: AddEntry = async (entry) => {
      await append(entry);
      entries++;
      signal.throwIfAborted();
    };
    await addDatabase(db, add);
    for await (const content of contentsIn(db)) {
      const entry = await entryOf(storage, content);
      if (entry) {
        await add(entry);
      } else {
        lost.push(...(await lossOf(db, content.hash)));
      }
    }
    await add(textEntry(END, JSON.stringify({ entries })));
  });
  return { size: (await stat(file)).size, lost };
}
