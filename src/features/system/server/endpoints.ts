import { Role } from '../../../config/roles';
import { Code } from '../../../engine/core/wire/answer';
import { BACKUP_JOB, type BackupPlan, type JobStatus } from '../../../engine/core/wire/upkeep';
import { recentBackups } from '../../../engine/server/backup/history';
import type { Database } from '../../../engine/server/database/connection';
import { reading, type Call, type Endpoint } from '../../../engine/server/http/endpoint';
import { makeDue, statusOfJobs } from '../../../engine/server/jobs';
import { Refusal } from '../../../engine/server/refusal';
import { SYSTEM_CALLS, type BackupStatus, type SystemStatus } from '../calls';
import { databaseHealth, serverHealth, storageHealth } from './health';

function demandSuperAdmin({ principal }: Call): void {
  if (principal.viewer?.role !== Role.superAdmin) {
    throw new Refusal(Code.forbidden, ['无访问权限', 'You do not have permission']);
  }
}

async function backupStatus(
  db: Database,
  plan: BackupPlan | undefined,
  jobs: readonly JobStatus[],
): Promise<BackupStatus> {
  const job = jobs.find(({ name }) => name === BACKUP_JOB);
  const [lastSuccess = null] = await recentBackups(db, 'succeeded');
  return {
    plan: plan && job ? { ...plan, nextAt: job.nextAt } : null,
    recent: await recentBackups(db),
    lastSuccess,
  };
}

async function status(call: Call): Promise<SystemStatus> {
  demandSuperAdmin(call);
  const { db, files, installation } = call;
  const jobs = await statusOfJobs(db, installation.jobs);
  return {
    server: serverHealth(),
    database: { kind: installation.database, ...(await databaseHealth(db)) },
    storage: await storageHealth(db, files),
    backups: await backupStatus(db, installation.plan, jobs),
    jobs,
  };
}

async function backUpNow(call: Call): Promise<void> {
  demandSuperAdmin(call);
  if (!call.installation.plan) {
    throw new Refusal(Code.conflict, ['尚未设置备份目录', 'No folder is set up for backups']);
  }
  await makeDue(call.db, BACKUP_JOB);
}

export const systemEndpoints: readonly Endpoint[] = [
  reading(SYSTEM_CALLS.status, status),
  {
    method: 'POST',
    path: SYSTEM_CALLS.backUp,
    message: ['备份即将开始', 'The backup is about to start'],
    handle: backUpNow,
  },
];
