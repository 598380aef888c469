// Backups while serving. The jobs' ledger sees to it that one server of several makes each.
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { and, eq } from 'drizzle-orm';
import { Role } from '../../access/roles';
import { formatTime } from '../../config/calendar';
import type { Label } from '../../config/label';
import { causeOf } from '../../protocol/causes';
import { BACKUP_JOB, SYSTEM_PAGE, type BackupPlan } from '../../protocol/system';
import { admin } from '../../resources/admin';
import { accountColumn } from '../accounts/account';
import { withoutParameters } from '../database/connection';
import { tableOf } from '../database/tables';
import type { Job, JobContext } from '../jobs';
import { notify } from '../notices';
import { outageBehind } from '../outage';
import { PARTIAL } from './archive';
import { runBackup } from './history';
import { describeLoss } from './lost';

/** Nothing else in the folder is ever deleted. */
const OUR_NAME = /^oral-health-\d{4}-\d\d-\d\d-\d{6}\.tar\.gz/;

/** Such as `oral-health-2026-03-01-020000.tar.gz`, in China's time, so that names sort by age. */
function nameAt(now: Date): string {
  const [iso, minute] = [now.toISOString(), formatTime(now.toISOString())];
  return `oral-health-${minute.replace(' ', '-').replace(':', '')}${iso.slice(17, 19)}.tar.gz`;
}

/** Keeps the newest `keep` of the scheduled backups whose names have this ending. */
async function prune(folder: string, ending: string, keep: number): Promise<void> {
  const ours = (await readdir(folder)).filter(
    (name) => OUR_NAME.test(name) && name.endsWith(ending),
  );
  for (const name of ours.sort().reverse().slice(keep)) {
    await rm(join(folder, name), { force: true });
  }
}

async function tellSuperAdmins(context: JobContext, title: Label, body: Label): Promise<void> {
  const accounts = await context.db
    .select({ id: accountColumn('id') })
    .from(tableOf(admin))
    .where(and(eq(accountColumn('role'), Role.superAdmin), eq(accountColumn('enabled'), true)));
  const ids = accounts.map(({ id }) => Number(id));
  await notify(context, ids, { title, body, link: SYSTEM_PAGE });
}

async function backUp(context: JobContext, { folder, keep }: BackupPlan): Promise<void> {
  const { db, files, signal } = context;
  // A folder that cannot be used fails the backup itself, which is recorded.
  await mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => prune(folder, PARTIAL, 0))
    .catch(() => {});
  const run = { file: join(folder, nameAt(new Date())), scheduled: true };
  const { lost } = await runBackup({ db, storage: files.storage, signal }, run);
  if (lost.length > 0) {
    // Older backups stay, since they may be all that holds the lost files.
    await tellSuperAdmins(context, ['备份不完整', 'The backup is incomplete'], describeLoss(lost));
  } else {
    await prune(folder, '.tar.gz', keep);
  }
}

export function backupJob(plan: BackupPlan): Job {
  return {
    name: BACKUP_JOB,
    label: ['备份', 'Back up'],
    schedule: plan.schedule,
    async run(context): Promise<void> {
      try {
        await backUp(context, plan);
      } catch (error) {
        if (!context.signal.aborted) {
          const reason = outageBehind(error) ?? causeOf(String(withoutParameters(error)));
          await tellSuperAdmins(context, ['定时备份失败', 'The scheduled backup failed'], reason);
        }
        throw error;
      }
    },
  };
}
