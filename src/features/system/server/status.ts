// The system page's calls: the health of the server, its database, storage, jobs and backups.
import { hostname } from 'node:os';
import { count, sql } from 'drizzle-orm';
import { Role, type Label } from '@/config';
import { BACKUP_JOB, type BackupPlan, type JobStatus } from '@/engine/core/wire';
import { recentBackups } from '@/engine/server/backup/schedule';
import { upload, type Database } from '@/engine/server/database';
import { tryStorage, type FileService } from '@/engine/server/files/service';
import type { Context } from '@/engine/server/gateway';
import { readEndpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { makeDue, statusOfJobs } from '@/engine/server/jobs';
import { Code, Refusal } from '@/engine/server/refusal';
import { version } from '@/engine/server/runtime/installation';
import { activeSuperAdminIds } from '@/features/accounts/server';
import { notify } from '@/features/notices/server';
import { SYSTEM_CALLS, SYSTEM_PAGE, type BackupStatus, type SystemStatus } from '../calls';

function serverHealth(): SystemStatus['server'] {
  const uptimeSeconds = Math.round(process.uptime());
  return { host: hostname(), version, uptimeSeconds, memory: process.memoryUsage.rss() };
}

async function databaseHealth(db: Database): Promise<Omit<SystemStatus['database'], 'kind'>> {
  const began = performance.now();
  await db.execute(sql`select 1`);
  const latencyMs = Number((performance.now() - began).toFixed(1));
  const { rows } = await db.execute<{ version: string; size: string }>(sql`
    select split_part(current_setting('server_version'), ' ', 1) as version,
      pg_database_size(current_database()) as size`);
  return { version: String(rows[0]?.version), size: Number(rows[0]?.size), latencyMs };
}

async function storageHealth(db: Database, files: FileService): Promise<SystemStatus['storage']> {
  const [held] = await db
    .select({ files: count(), size: sql`coalesce(sum(${upload.size}), 0)`.mapWith(Number) })
    .from(upload);
  const error = await tryStorage(files).then(
    () => null,
    ({ message }: Error) => message,
  );
  return { kind: files.storage.kind, files: 0, size: 0, ...held, error };
}

/** Gives each enabled super admin a notice that leads to the system page. */
export async function notifySuperAdmins(
  context: Context,
  title: Label,
  body: Label,
): Promise<void> {
  await notify(context, await activeSuperAdminIds(context.db), { title, body, link: SYSTEM_PAGE });
}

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
  readEndpoint(SYSTEM_CALLS.status, status),
  {
    method: 'POST',
    path: SYSTEM_CALLS.backUp,
    message: ['备份即将开始', 'The backup is about to start'],
    handle: backUpNow,
  },
];
