// Where a site keeps its ledger, and so where a restore looks for it.
import { join, resolve } from 'node:path';
import { recall, type BucketSettings } from '../backup/state';
import { setting, type Database } from '../database';
import { bucketClient } from '../files/bucket';
import { openFiles } from '../files/service';
import { fileBucketFrom } from '../files/storage';
import { bucketShelf, folderShelf, LEDGER_FOLDER, readSetting, type Shelf } from './shelves';

const PLACES = 'ledger places';

interface Places {
  readonly data: string;
  readonly backupFolder?: string;
}

/** For commands, which are not told the backup folder, and for a restore to another place. */
export async function rememberPlaces(db: Database, { data, backupFolder }: Places): Promise<void> {
  const value = JSON.stringify({ data: resolve(data), backupFolder });
  await db
    .insert(setting)
    .values({ name: PLACES, value })
    .onConflictDoUpdate({ target: setting.name, set: { value } });
}

async function rememberedPlaces(db: Database): Promise<Partial<Places>> {
  return JSON.parse((await readSetting(db, PLACES)) ?? '{}') as Partial<Places>;
}

/** The site's own folder always has a copy, so that a backup disk that is away stops nobody. */
function foldersOf({ data, backupFolder }: Partial<Places>): string[] {
  return [data && join(data, 'backups'), backupFolder].flatMap((folder) =>
    folder ? resolve(folder, LEDGER_FOLDER) : [],
  );
}

function shelvesIn(data: string, folders: readonly string[], copies?: BucketSettings): Shelf[] {
  const [files, uploads] = [openFiles(data), fileBucketFrom(process.env)];
  return [
    ...[...new Set(folders.map((folder) => resolve(folder)))].map(folderShelf),
    ...(uploads ? [bucketShelf("the uploads' bucket", uploads, files)] : []),
    ...(copies ? [bucketShelf(copies.url, bucketClient(copies), files)] : []),
  ];
}

/** A copy that was restored elsewhere must not write to the places of the site that it came from. */
export async function shelvesToWrite(db: Database, places: Places): Promise<Shelf[]> {
  const remembered = await rememberedPlaces(db);
  const own = remembered.data === resolve(places.data) ? { ...remembered, ...places } : places;
  const bucket = await recall(db, 'bucket');
  return shelvesIn(places.data, foldersOf(own), bucket?.paused ? undefined : bucket);
}

/** `db` holds the restored site. `further` are other folders to look in. */
export async function shelvesToRead(
  db: Database,
  data: string,
  further: readonly string[],
): Promise<Shelf[]> {
  const folders = [...further, ...foldersOf({ data }), ...foldersOf(await rememberedPlaces(db))];
  return shelvesIn(data, folders, await recall(db, 'bucket'));
}
