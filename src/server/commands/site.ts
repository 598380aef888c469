// Opens the database for as long as a command runs.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { MIGRATION_TABLE, tablesIn } from '../../engine/server/backup/catalogue';
import {
  connect,
  type Database,
  type DatabaseLocation,
} from '../../engine/server/database/connection';
import { embeddedFolder } from '../../engine/server/database/embedded/start';
import { OperatorError } from '../../engine/server/operatorError';

export async function onDatabase<Result>(
  location: DatabaseLocation,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const { db, close } = await connect(location);
  return work(db).finally(close);
}

/** As `onDatabase`, but a mistyped location is refused, and no empty site is left there. */
export async function onSite<Result>(
  location: DatabaseLocation,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const noSiteIn = (place: string): OperatorError =>
    new OperatorError(`${place} holds no site. Check --data or --database-url.`);
  if (!location.databaseUrl && !existsSync(embeddedFolder(location.data))) {
    throw noSiteIn(resolve(location.data));
  }
  return onDatabase(location, async (db) => {
    if (!(await tablesIn(db)).has(MIGRATION_TABLE)) {
      throw noSiteIn('The database');
    }
    return work(db);
  });
}
