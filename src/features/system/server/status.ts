// The system page's calls: the health of the server, its database, storage, jobs and backups.
import { hostname } from 'node:os';
import { count, sql } from 'drizzle-orm';
import { NOTHING, shape } from '@/engine/core/openapi/schemas';
import { BACKUP_JOB, type JobStatus } from '@/engine/core/wire';
import { recentBackups } from '@/engine/server/backup/schedule';
import { recall } from '@/engine/server/backup/state';
import { upload, type Database } from '@/engine/server/database';
import { tryStorage, type FileService } from '@/engine/server/files/service';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { makeDue, statusOfJobs } from '@/engine/server/jobs';
import { Code, Refusal } from '@/engine/server/refusal';
import { version } from '@/engine/server/runtime/installation';
import { SYSTEM_CALLS, type BackupStatus, type SystemStatus } from '../calls';
import { bucketStatus } from './bucket';
import { openerOf } from './download';
import { SUPER_ADMINS } from './superAdmins';

function serverHealth(): Omit<SystemStatus['server'], 'disks'> {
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

async function backupStatus(
  { db, installation: { plan } }: Call,
  jobs: readonly JobStatus[],
): Promise<BackupStatus> {
  const job = jobs.find(({ name }) => name === BACKUP_JOB);
  const [lastSuccess = null] = await recentBackups(db, 'succeeded');
  const recent = [];
  for (const run of await recentBackups(db)) {
    recent.push({ ...run, downloadable: (await openerOf(db, plan, run)) !== undefined });
  }
  return {
    plan: job ? { ...plan, nextAt: job.nextAt } : null,
    recent,
    lastSuccess,
    key: (await recall(db, 'key')) ?? null,
    bucket: await bucketStatus(db),
  };
}

async function status(call: Call): Promise<SystemStatus> {
  const { db, files, installation } = call;
  const jobs = await statusOfJobs(db, installation.jobs);
  return {
    server: { ...serverHealth(), disks: await installation.keeper.disks() },
    database: { kind: installation.database, ...(await databaseHealth(db)) },
    storage: await storageHealth(db, files),
    backups: await backupStatus(call, jobs),
    jobs,
  };
}

async function backUpNow(call: Call): Promise<void> {
  if (!call.installation.jobs.some(({ name }) => name === BACKUP_JOB)) {
    throw new Refusal(Code.conflict, ['运维人员已关闭备份', 'The operator has turned backups off']);
  }
  await makeDue(call.db, BACKUP_JOB);
}

export const systemEndpoints: readonly Endpoint[] = [
  endpoint({
    path: SYSTEM_CALLS.status,
    summary: ['站点的运行状态', "The site's health"],
    access: SUPER_ADMINS,
    answer: shape<SystemStatus>('SystemStatus'),
    handle: status,
  }),
  endpoint({
    method: 'POST',
    path: SYSTEM_CALLS.backUp,
    summary: ['立即备份', 'Run the scheduled backup now'],
    access: SUPER_ADMINS,
    message: ['备份即将开始', 'The backup is about to start'],
    answer: NOTHING,
    handle: backUpNow,
  }),
];
