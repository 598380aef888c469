import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { formatTime } from '../../config/calendar';
import { formatSize } from '../../config/files';
import { refuseToOverwrite } from '../../engine/server/backup/archive';
import { tablesIn } from '../../engine/server/backup/catalogue';
import { runBackup } from '../../engine/server/backup/history';
import { describeLoss } from '../../engine/server/backup/lost';
import { removeFormerFiles, restoreBackup } from '../../engine/server/backup/restore';
import { verifyBackup } from '../../engine/server/backup/verify';
import { writeBackup } from '../../engine/server/backup/write';
import { withoutParameters, type DatabaseLocation } from '../../engine/server/database/connection';
import { openFiles } from '../../engine/server/files/service';
import { OperatorError } from '../../engine/server/operatorError';
import { outageBehind } from '../../engine/server/outage';
import { resources } from '../../resources';
import { onDatabase, onSite } from './site';

export interface RestoreOptions extends DatabaseLocation {
  readonly replace?: boolean;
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
  const { size, lost } = await onSite(location, async (db) => {
    const source = { db, storage, signal: interruption() };
    // A site that awaits its upgrade may have no table to record it in.
    return (await tablesIn(db)).has('backup')
      ? runBackup(source, { file, scheduled: false })
      : writeBackup(source, file);
  }).catch(failing('No backup was made.'));
  console.log(`Wrote ${file} (${formatSize(size)})`);
  if (lost.length > 0) {
    throw new OperatorError(
      `${describeLoss(lost, resources)[1]}\nCheck --data and the S3 settings.`,
    );
  }
}

export async function restore(file: string, options: RestoreOptions): Promise<void> {
  const files = openFiles(options.data);
  const manifest = await verifyBackup(file);
  await onDatabase(options, async (db) => {
    const target = { db, files, replace: options.replace ?? false };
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
    await removeFormerFiles(target, restored).catch(
      failing("Some of the replaced site's files remain."),
    );
  });
}
