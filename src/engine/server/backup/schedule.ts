// Backups while serving. The jobs' ledger sees to it that one server of several makes each.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { formatTime } from '../../../config/calendar';
import type { Label } from '../../../config/label';
import { BACKUP_JOB, causeOf, type BackupPlan } from '../../core/wire/upkeep';
import { withoutParameters } from '../database/connection';
import { resources } from '../database/tables';
import type { Job, JobContext } from '../jobs';
import { outageBehind } from '../outage';
import { PARTIAL } from './archive';
import { runBackup } from './history';
import { describeLoss } from './lost';

/** Tells those responsible that a backup has failed or is incomplete. */
type Warn = (context: JobContext, title: Label, body: Label) => Promise<void>;

/** Nothing else in the folder is ever deleted. */
const OUR_NAME = /^oral-health-\d{4}-\d\d-\d\d-\d{6}\.tar\.gz/;

/** Such as `oral-health-2026-03-01-020000.tar.gz`, in China's time, so that names sort by age. */
function nameAt(now: Date): string {
  const [iso, minute] = [now.toISOString(), formatTime(now.toISOString())];
  return `oral-health-${minute.replace(' ', '-').replace(':', '')}${iso.slice(17, 19)}.tar.gz`;
}

/** A backup that follows another within the second takes the next second's name. */
function newFileIn(folder: string, time: number): string {
  const file = join(folder, nameAt(new Date(time)));
  return existsSync(file) ? newFileIn(folder, time + 1000) : file;
}

/** The scheduled backups whose names have this ending, latest first. */
async function oursIn(folder: string, ending: string): Promise<string[]> {
  const names = (await readdir(folder)).filter(
    (name) => OUR_NAME.test(name) && name.endsWith(ending),
  );
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}

async function remove(files: readonly string[]): Promise<void> {
  await Promise.all(files.map((file) => rm(file, { force: true })));
}

async function backUp(
  context: JobContext,
  { folder, keep }: BackupPlan,
  warn: Warn,
): Promise<void> {
  const { db, files, signal } = context;
  // A folder that cannot be used fails the backup itself, which is recorded.
  await mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => oursIn(folder, PARTIAL))
    .then(remove)
    .catch(() => {});
  const run = { file: newFileIn(folder, Date.now()), scheduled: true };
  const { lost } = await runBackup({ db, storage: files.storage, signal }, run);
  if (lost.length > 0) {
    // Older backups stay, since they may be all that holds the lost files.
    await warn(context, ['备份不完整', 'The backup is incomplete'], describeLoss(lost, resources));
  } else {
    // The new one stays whatever its name, since the clock may once have run ahead.
    const others = (await oursIn(folder, '.tar.gz')).filter((file) => file !== run.file);
    await remove(others.slice(keep - 1));
  }
}

export function backupJob(plan: BackupPlan, warn: Warn): Job {
  return {
    name: BACKUP_JOB,
    label: ['备份', 'Back up'],
    schedule: plan.schedule,
    async run(context): Promise<void> {
      try {
        await backUp(context, plan, warn);
      } catch (error) {
        if (!context.signal.aborted) {
          const reason = outageBehind(error) ?? causeOf(String(withoutParameters(error)));
          await warn(context, ['定时备份失败', 'The scheduled backup failed'], reason);
        }
        throw error;
      }
    },
  };
}
