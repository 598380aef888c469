// The commands that work on a site's database without serving it.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { eq } from 'drizzle-orm';
import { formatSize, formatTime, SYSTEM } from '@/config';
import { normalisePhone } from '@/engine/core/credentials';
import type { OneTimePassword } from '@/engine/core/wire';
import { refuseToOverwrite } from '@/engine/server/backup/archive';
import { readKeyFile } from '@/engine/server/backup/encryption';
import { removeFormerFiles, restoreBackup } from '@/engine/server/backup/restore';
import { runBackup } from '@/engine/server/backup/schedule';
import { MIGRATION_TABLE, tablesIn } from '@/engine/server/backup/tables';
import { upgrade } from '@/engine/server/backup/upgrade';
import { verifyBackup } from '@/engine/server/backup/verify';
import { describeLoss } from '@/engine/server/backup/write';
import {
  connect,
  withoutParameters,
  type Database,
  type DatabaseLocation,
} from '@/engine/server/database';
import { embeddedFolder } from '@/engine/server/database/embedded/start';
import { openFiles } from '@/engine/server/files/service';
import { act, systemPrincipal } from '@/engine/server/gateway';
import { outageBehind } from '@/engine/server/http/failures';
import { keepLedger } from '@/engine/server/ledger/keep';
import { shelvesToWrite } from '@/engine/server/ledger/places';
import { OperatorError } from '@/engine/server/runtime/installation';
import { accountColumn, accountResource, findAccount } from '@/features/accounts/server';
import { resources } from '@/resources';
import { behaviours, features } from '../features';
import { seed } from '../seed';
import { setUp } from '../setUp';

async function onDatabase<Result>(
  location: DatabaseLocation,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const { db, close } = await connect(location);
  return work(db).finally(close);
}

/** As `onDatabase`, but a mistyped location is refused, and no empty site is left there. */
async function onSite<Result>(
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

/** The way back in for an operator whose last super admin has lost their password or phone. */
export function resetPassword(phone: string, location: DatabaseLocation): Promise<void> {
  return onSite(location, async (db) => {
    await upgrade(db, location);
    const account = await findAccount(db, eq(accountColumn('phone'), normalisePhone(phone)));
    if (!account) {
      throw new OperatorError(
        `No account has the phone ${phone}. Check it, and --data or --database-url.`,
      );
    }
    keepLedger(db, () => shelvesToWrite(db, location), console.error);
    const context = { db, behaviours, principal: systemPrincipal(SYSTEM[0]) };
    const answer = await act(context, accountResource(account), account.id, 'resetPassword');
    const { oneTimePassword } = answer as Partial<OneTimePassword>;
    console.log(
      `${account.name} must change this password at the next login.\n  Password: ${oneTimePassword}`,
    );
    if (account.secondFactor) {
      await act(context, accountResource(account), account.id, 'resetFactor');
      console.log('Two-step sign-in is now off for this account. Set it up again.');
    }
  });
}

export interface SeedOptions extends DatabaseLocation {
  readonly exams: number;
}

/** An empty database gets the demo first, and one with real data is refused. */
export function seedExams(options: SeedOptions): Promise<void> {
  return onDatabase(options, async (db) => {
    await upgrade(db, options);
    await setUp(db, true);
    await seed({ db, behaviours, principal: systemPrincipal(SYSTEM[0]) }, options.exams, (added) =>
      console.log(`Added ${added} of ${options.exams} cases`),
    );
  });
}

export interface RestoreOptions extends DatabaseLocation {
  readonly replace?: boolean;
  readonly key?: string;
  readonly ledger?: string;
}

/** A failure of the disk or the database is the operator's to put right, so it gets no stack trace. */
function failing(result: string): (error: unknown) => never {
  return (error) => {
    const { message } = withoutParameters(error) as Error;
    const cause = [outageBehind(error)?.[1], message].filter(Boolean).join(': ');
    throw new OperatorError(`${result} ${cause}`);
  };
}

/** Ctrl+C then clears the unfinished file away. A second one ends the process at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error('It was interrupted.'));
  process.once('SIGINT', abort).once('SIGTERM', abort);
  return controller.signal;
}

/** Never migrates, so the backup before an upgrade can be made with the new version. */
export async function backUp(given: string, location: DatabaseLocation): Promise<void> {
  const file = resolve(given);
  refuseToOverwrite(file);
  if (!existsSync(dirname(file))) {
    throw new OperatorError(`The folder ${dirname(file)} does not exist.`);
  }
  const { storage } = openFiles(location.data);
  const { size, encrypted, lost } = await onSite(location, (db) =>
    runBackup({ db, storage, signal: interruption() }, { file, scheduled: false }),
  ).catch(failing('No backup was made.'));
  console.log(`Wrote ${file} (${formatSize(size)}${encrypted ? ', encrypted' : ''})`);
  if (lost.length > 0) {
    throw new OperatorError(
      `${describeLoss(lost, resources)[1]}\nCheck --data and the S3 settings.`,
    );
  }
}

export async function restore(file: string, options: RestoreOptions): Promise<void> {
  const files = openFiles(options.data);
  const keys = options.key === undefined ? [] : await readKeyFile(options.key);
  const manifest = await verifyBackup(file, keys);
  await onDatabase(options, async (db) => {
    const system = { behaviours, principal: systemPrincipal(SYSTEM[0]) };
    const target = { replace: false, ...options, db, files, keys, features, system };
    const restored = await restoreBackup(target, file, manifest).catch(
      failing('Nothing was restored.'),
    );
    console.log(
      `Restored the site of ${formatTime(manifest.createdAt)}, China time. Rows: ${restored.rows}. Files: ${restored.files}.`,
    );
    if (restored.leftOut.length > 0) {
      console.log(`Left out, as no part of this product: ${restored.leftOut.join(', ')}`);
    }
    if (restored.lacking > 0) {
      console.log(
        `Files that this backup lacks: ${restored.lacking}. Keep the former storage and older backups, which may have them.`,
      );
    }
    console.log(restored.report.join('\n'));
    await removeFormerFiles(target, restored).catch(
      failing("Some of the replaced site's files remain."),
    );
  });
}
