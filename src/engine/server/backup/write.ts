// Writes a backup: every table from one snapshot, then the uploaded files.
import { stat } from 'node:fs/promises';
import { eq, gt } from 'drizzle-orm';
import type { Label } from '@/config';
import type { Catalogue } from '../../core/resource';
import { lostFilesLabel, type Report } from '../../core/wire';
import { attachment, upload, type Database } from '../database';
import { appliedMigrations } from '../database/migrate';
import { isMissing, type Storage } from '../files/storage';
import {
  END,
  fileName,
  FORMAT,
  FORMAT_VERSION,
  hashContent,
  MANIFEST,
  partName,
  textEntry,
  writeArchive,
  type AddEntry,
  type BackupManifest,
  type Entry,
} from './archive';
import { inSnapshot } from './snapshot';
import { recall } from './state';
import { MIGRATION_TABLE, readSequences, tablesIn } from './tables';

/** With the wrong storage every file is lost, and a list of them all would help nobody. */
const NAMED = 10;

/** A file that a record holds, but that is missing from storage or damaged there. */
interface LostFile {
  readonly hash: string;
  /** One of the records that hold it. */
  readonly resource: string;
  readonly rowId: number;
}

/** Nothing for a file that no record holds now: it was erased on purpose, or was never needed. */
function findLostFile(db: Database, hash: string): Promise<LostFile[]> {
  return db
    .select({ hash: upload.hash, resource: attachment.resource, rowId: attachment.rowId })
    .from(upload)
    .innerJoin(attachment, eq(attachment.key, upload.key))
    .where(eq(upload.hash, hash))
    .limit(1);
}

/** Their number, and a line for each of the first few. */
export function describeLoss(lost: readonly LostFile[], resources: Catalogue): Label {
  const inLanguage = (index: 0 | 1): string => {
    const lines = lost.slice(0, NAMED).map(({ hash, resource, rowId }) => {
      const label = resources.stored.find(({ name }) => name === resource)?.label[index];
      return `${label ?? resource} ${rowId}: files/${hash}`;
    });
    return [lostFilesLabel(lost.length)[index], ...lines].join('\n');
  };
  return [inLanguage(0), inLanguage(1)];
}

const FILES_IN_PAGE = 1000;

/** What is backed up. */
export interface Source {
  readonly db: Database;
  readonly storage: Storage;
  readonly signal: AbortSignal;
  readonly progress?: Report;
}

export interface Written {
  readonly size: number;
  readonly encrypted: boolean;
  readonly lost: readonly LostFile[];
}

type Content = { readonly hash: string; readonly size: number };

async function manifestOf(db: Database): Promise<BackupManifest> {
  const tables = [...(await tablesIn(db))]
    .filter(([table]) => table !== MIGRATION_TABLE)
    .map(([table, types]): [string, string[]] => [table, [...types.keys()]]);
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(db),
    tables: Object.fromEntries(tables),
    sequences: await readSequences(db),
  };
}

/** The manifest and every table, from one snapshot. */
function addDatabase({ db, progress }: Source, add: AddEntry): Promise<void> {
  return inSnapshot(db, {
    begin: manifestOf,
    onRead: (done, total) =>
      progress?.({ stage: ['正在备份记录', 'Backing up the records'], done, total }),
    async read(manifest, parts) {
      await add(textEntry(MANIFEST, JSON.stringify(manifest, null, 1)));
      for (const [table, columns] of Object.entries(manifest.tables)) {
        let number = 0;
        for await (const part of parts(table, columns)) {
          await add(textEntry(partName(table, ++number), part));
        }
      }
    },
  });
}

/**
 * Read after the snapshot has ended, since copying files may take long. Contents never change and
 * the sweep waits for a backup, so these include the snapshot's.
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

/** Undefined if the file is gone or damaged. It is checked first, since an entry cannot be removed. */
async function fileEntry(storage: Storage, { hash, size }: Content): Promise<Entry | undefined> {
  try {
    const isIntact = (await hashContent(await storage.read(hash))) === hash;
    return isIntact ? { name: fileName(hash), size, content: await storage.read(hash) } : undefined;
  } catch (error) {
    if (isMissing(error)) {
      return undefined;
    }
    throw error;
  }
}

export async function writeBackup(source: Source, file: string): Promise<Written> {
  const { db, storage, signal, progress } = source;
  const lost: LostFile[] = [];
  let entries = 0;
  const key = await recall(db, 'key');
  const fill = async (append: AddEntry): Promise<void> => {
    const add: AddEntry = async (entry) => {
      await append(entry);
      entries++;
      signal.throwIfAborted();
    };
    await addDatabase(source, add);
    for await (const content of contentsIn(db)) {
      // The contents come in the order of their hashes, which are spread evenly.
      const done = parseInt(content.hash.slice(0, 2), 16);
      progress?.({ stage: ['正在备份文件', 'Backing up the files'], done, total: 256 });
      const entry = await fileEntry(storage, content);
      if (entry) {
        await add(entry);
      } else {
        lost.push(...(await findLostFile(db, content.hash)));
      }
    }
    await add(textEntry(END, JSON.stringify({ entries })));
  };
  await writeArchive(file, fill, key?.publicKey);
  return { size: (await stat(file)).size, encrypted: key !== undefined, lost };
}
