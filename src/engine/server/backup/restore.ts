import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { countDistinct, eq, getTableName, sql } from 'drizzle-orm';
import { MAX_UPLOAD_BYTES } from '@/config';
import { answeredRequest, keepOthersOut, upload, type Database } from '../database';
import { migrate, migrateUpTo } from '../database/migrate';
import { followRegions, REGIONS_STAMP } from '../database/regions';
import { decisionKinds, type ServerFeature } from '../feature';
import { receive, withTemporaryFile, type FileService } from '../files/service';
import type { Context } from '../gateway';
import { shelvesToRead } from '../ledger/places';
import { readReplaced, replayLedger, type Copy } from '../ledger/replay';
import { LEDGER_FOLDER } from '../ledger/shelves';
import { OperatorError } from '../runtime/installation';
import {
  hashContent,
  hashOfFile,
  readArchive,
  tableOfPart,
  type BackupManifest,
  type Entry,
} from './archive';
import { forgetUnfinished } from './schedule';
import { carryBackupState } from './state';
import {
  listOfNames,
  loadPart,
  MIGRATION_TABLE,
  setSequences,
  tablesIn,
  withoutIndexesOrReferences,
  type Tables,
} from './tables';

/** Where a backup is restored. */
export interface Target {
  readonly db: Database;
  readonly files: Pick<FileService, 'storage' | 'incoming'>;
  /** Whether a site that is there already may be replaced. */
  readonly replace: boolean;
  /** The recovery keys, if the backup is encrypted. */
  readonly keys?: readonly string[];
  /** The site's folder. */
  readonly data: string;
  /** A further folder, which must hold the site's ledger. */
  readonly ledger?: string;
  readonly features: readonly ServerFeature[];
  readonly system: Omit<Context, 'db'>;
}

interface Loaded {
  readonly rows: number;
  readonly files: number;
  /** How many files the backup's uploads name that it does not hold. */
  readonly lacking: number;
  /** Tables and columns of the backup that no migration makes, such as an operator's own. */
  readonly leftOut: readonly string[];
}

export interface Restored extends Loaded {
  /** The hashes of the replaced site's files. */
  readonly formerFiles: readonly string[];
  /** For the operator: what was replayed, ended and held. */
  readonly report: readonly string[];
}

/** What is kept of the site that is replaced. */
interface Former {
  readonly files: readonly string[];
  readonly ledger?: Copy;
}

/** Drops the site that is there, if that is allowed. */
async function makeRoom({ db, replace, features }: Target): Promise<Former> {
  if (!(await keepOthersOut(db))) {
    throw new OperatorError('A server or a command is using this database. Stop them all first.');
  }
  const tables = await tablesIn(db);
  if (tables.size === 0) {
    return { files: [] };
  }
  // Other programs have a table of migrations too, so one with a rarer name is looked for as well.
  if (!tables.has(MIGRATION_TABLE) || !tables.has(getTableName(answeredRequest))) {
    throw new OperatorError("This database holds another program's tables. Give an empty one.");
  }
  if (!replace) {
    throw new OperatorError(
      'This location holds a site already. Give an empty one, or add --replace to discard that site.',
    );
  }
  const contents = await db.selectDistinct({ hash: upload.hash }).from(upload);
  const ledger = await readReplaced(db, decisionKinds(features));
  await db.execute(sql`drop table ${listOfNames(tables.keys())} cascade`);
  return { files: contents.map(({ hash }) => hash), ledger };
}

function unknownIn(manifest: BackupManifest, tables: Tables): string[] {
  return Object.entries(manifest.tables).flatMap(([table, columns]) => {
    const types = tables.get(table);
    return types
      ? columns.filter((column) => !types.has(column)).map((column) => `${table}.${column}`)
      : table;
  });
}

async function isUploaded(db: Database, hash: string): Promise<boolean> {
  return (await db.$count(upload, eq(upload.hash, hash))) > 0;
}

function store(files: Target['files'], { content }: Entry): Promise<void> {
  return withTemporaryFile(files, async (path) => {
    const { hash } = await receive(content, path, MAX_UPLOAD_BYTES);
    await files.storage.put(hash, path);
  });
}

async function load(
  { db, files, keys }: Target,
  file: string,
  manifest: BackupManifest,
): Promise<Loaded> {
  const tables = await tablesIn(db);
  const restored = { rows: 0, files: 0, leftOut: unknownIn(manifest, tables) };
  const filled = [...tables.keys()].filter((table) => table !== MIGRATION_TABLE);
  // A migration may have added rows, which the backup has too.
  await db.execute(sql`truncate ${listOfNames(filled)}`);
  await withoutIndexesOrReferences(db, upload, async () => {
    for await (const entry of readArchive(file, keys)) {
      const [table = '', hash] = [tableOfPart(entry.name), hashOfFile(entry.name)];
      const [columns, types] = [manifest.tables[table], tables.get(table)];
      if (columns && types) {
        restored.rows += await loadPart(db, table, columns, types, await text(entry.content));
      } else if (hash && (await isUploaded(db, hash))) {
        await store(files, entry);
        restored.files++;
      } else {
        // Skips the entry. A file that arrived after the snapshot has no row, so no sweep would remove it.
        await hashContent(entry.content);
      }
    }
  });
  await setSequences(db, manifest.sequences);
  const [named] = await db.select({ files: countDistinct(upload.hash) }).from(upload);
  return { ...restored, lacking: Number(named?.files) - restored.files };
}

/** Brings the loaded site up to what was decided since its backup, and gives the report. */
async function catchUp(target: Target, file: string, former: Former): Promise<string[]> {
  const { db, data, ledger, features } = target;
  const system = { ...target.system, db };
  // The replay's writes need the regions and the sums as a running server has them.
  for (const { setUp } of features) {
    await setUp?.(system);
  }
  const { rows } = await db.execute<{ stamp: string | null }>(
    sql`select ${REGIONS_STAMP} as stamp`,
  );
  await followRegions(db, rows[0]?.stamp);
  const named = ledger === undefined ? [] : [resolve(ledger), resolve(ledger, LEDGER_FOLDER)];
  const shelves = await shelvesToRead(db, data, [...named, join(dirname(file), LEDGER_FOLDER)]);
  const { lines, places } = await replayLedger(
    system,
    decisionKinds(features),
    shelves,
    former.ledger,
  );
  if (ledger !== undefined && !named.some((folder) => places.includes(folder))) {
    throw new OperatorError(`${resolve(ledger)} holds no ledger of this site. Check --ledger.`);
  }
  for (const { afterRestore } of features) {
    lines.push(...((await afterRestore?.(system)) ?? []));
  }
  return lines;
}

/**
 * Restores a verified backup in one transaction. Files are named by their content, so storing them
 * harms no site that a failure leaves in place.
 */
export function restoreBackup(
  target: Target,
  file: string,
  manifest: BackupManifest,
): Promise<Restored> {
  return target.db.transaction(async (db) => {
    const settleBackupState = await carryBackupState(db, target.keys);
    const former = await makeRoom({ ...target, db });
    await migrateUpTo(db, manifest.migrations.length);
    const loaded = await load({ ...target, db }, file, manifest);
    await migrate(db);
    await settleBackupState();
    await forgetUnfinished(db);
    await db.execute(sql`analyze ${listOfNames((await tablesIn(db)).keys())}`);
    const report = await catchUp({ ...target, db }, file, former);
    return { ...loaded, formerFiles: former.files, report };
  });
}

/** Removes the replaced site's files, but for those that the restored one has too. */
export async function removeFormerFiles(
  { db, files }: Target,
  { formerFiles }: Restored,
): Promise<void> {
  for (const hash of formerFiles) {
    if (!(await isUploaded(db, hash))) {
      await files.storage.remove(hash);
    }
  }
}
