// Migrates a site, after backing it up as it is.
import { mkdir } from 'node:fs/promises';
import { basename } from 'node:path';
import {
  refuseOtherVersions,
  takeTurn,
  withoutParameters,
  type Database,
  type DatabaseLocation,
} from '../database';
import { appliedMigrations, knownMigrations, migrate } from '../database/migrate';
import { openFiles } from '../files/service';
import { OperatorError } from '../runtime/installation';
import { backupPlan, type BackupOptions } from '../runtime/settings';
import { backupsIn, BEFORE, newFileIn, removeAll, removePartialBackups } from './folder';
import { runBackup } from './schedule';
import { MIGRATION_TABLE, tablesIn } from './tables';

export type UpgradeOptions = DatabaseLocation & BackupOptions;

/** The next migration's number. None for an empty database, or for one that `migrate` will refuse. */
async function nextMigration(db: Database): Promise<string | undefined> {
  if (!(await tablesIn(db)).has(MIGRATION_TABLE)) {
    return undefined;
  }
  const [applied, known] = [await appliedMigrations(db), await knownMigrations()];
  const missing = known.filter(({ checksum }) => !applied.some((one) => one.checksum === checksum));
  const isOurs = applied.length > 0 && applied.length + missing.length === known.length;
  return isOurs ? missing[0]?.name.split('_')[0] : undefined;
}

async function backUpBefore(db: Database, options: UpgradeOptions, next: string): Promise<void> {
  const { folder } = backupPlan(options);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await removePartialBackups(folder);
  const mark = BEFORE + next;
  const file = await newFileIn(db, folder, mark);
  // Not on stdout, whose first line tells a caller that the server listens.
  console.error(`Backing up to ${file} before the upgrade`);
  const source = { db, storage: openFiles(options.data).storage };
  const { signal } = new AbortController();
  const { lost } = await runBackup({ ...source, signal }, { file, scheduled: true });
  if (lost.length > 0) {
    console.error(`That backup lacks files that are missing from storage: ${lost.length}`);
  }
  // However often this upgrade is tried, its first backup and its last one stay, and all others.
  const earlier = (await backupsIn(folder)).filter(
    (each) => each !== file && basename(each).includes(`${mark}.`),
  );
  await removeAll(earlier.slice(0, -1));
}

export async function upgrade(db: Database, options: UpgradeOptions): Promise<void> {
  const backUpAndMigrate = async (): Promise<void> => {
    const next = await nextMigration(db);
    if (next && options.upgradeBackup !== false) {
      await refuseOtherVersions(db);
      await backUpBefore(db, options, next).catch((error: unknown) => {
        throw new OperatorError(
          `The site was not upgraded, because it could not be backed up first: ${(withoutParameters(error) as Error).message}\n` +
            'Put that right, or give another --backup-folder. If you have a backup of your own, add --no-upgrade-backup.',
        );
      });
    }
    if (next) {
      // A backup may take long enough for an old server to be started again.
      await refuseOtherVersions(db);
    }
    await migrate(db);
  };
  // The embedded database has one connection, and no other server to wait for.
  await (options.databaseUrl
    ? db.transaction((turn) => takeTurn(turn, 'upgrade').then(backUpAndMigrate))
    : backUpAndMigrate());
}
