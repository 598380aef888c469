// Runs backups, on a schedule or when asked, and records how each went.
import { mkdir } from 'node:fs/promises';
import { and, desc, eq, getTableColumns, sql } from 'drizzle-orm';
import type { Label } from '@/config';
import {
  BACKUP_JOB,
  explainError,
  type BackupOutcome,
  type BackupPlan,
  type BackupRun,
} from '../../core/wire';
import { backup, resources, withoutParameters, type Database } from '../database';
import type { Context } from '../gateway';
import { outageBehind } from '../http/failures';
import type { Job, JobContext } from '../jobs';
import { IDLE_MS, newFileIn, removePartialBackups, removePartialOf, rotate } from './folder';
import { tablesIn } from './tables';
import { describeLoss, writeBackup, type Source, type Written } from './write';

const NOTE_EVERY_MS = 15_000;
const SHOWN = 7;

const OUTCOME = sql<BackupOutcome>`case
  when ${backup.outcome} = 'running' and ${backup.seenAt} < now() - interval '2 minutes' then 'interrupted'
  else ${backup.outcome} end`;

/** Removes the partial files of backups whose process was killed, wherever they were to go. */
export async function removeAbandoned(db: Database): Promise<void> {
  const killed = and(eq(backup.outcome, 'running'), eq(OUTCOME, 'interrupted'));
  for (const { file } of await db.select({ file: backup.file }).from(backup).where(killed)) {
    await removePartialOf(file, IDLE_MS);
  }
}

/** Writes a backup, and records how it went. */
export async function runBackup(
  source: Source,
  run: Pick<BackupRun, 'file' | 'scheduled'>,
): Promise<Written> {
  const { db, signal } = source;
  await removePartialOf(run.file);
  // A site that awaits its upgrade may have no table to record it in.
  if (!(await tablesIn(db)).has('backup')) {
    return writeBackup(source, run.file);
  }
  await removeAbandoned(db);
  const [begun] = await db.insert(backup).values(run).returning({ id: backup.id });
  const note = async (values: Partial<typeof backup.$inferInsert> = {}): Promise<unknown> =>
    db
      .update(backup)
      .set({ ...values, seenAt: sql`now()` })
      .where(eq(backup.id, Number(begun?.id)));
  // If the database is down, the backup itself fails with the more useful error.
  const ignore = (): void => {};
  const heartbeat = setInterval(() => void note().catch(ignore), NOTE_EVERY_MS);
  try {
    const written = await writeBackup(source, run.file);
    const lostFiles = written.lost.length;
    await note({
      size: written.size,
      lostFiles,
      outcome: lostFiles > 0 ? 'incomplete' : 'succeeded',
    });
    return written;
  } catch (error) {
    const { message } = withoutParameters(error) as Error;
    await note(
      signal.aborted ? { outcome: 'interrupted' } : { outcome: 'failed', error: message },
    ).catch(ignore);
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

export async function isBackingUp(db: Database): Promise<boolean> {
  return (await db.$count(backup, eq(OUTCOME, 'running'))) > 0;
}

/** For after a restore: a backup contains its own row, which still says that it is running. */
export async function forgetUnfinished(db: Database): Promise<void> {
  await db.delete(backup).where(eq(backup.outcome, 'running'));
}

/** The newest first. */
export async function recentBackups(db: Database, outcome?: BackupOutcome): Promise<BackupRun[]> {
  const { seenAt: _seenAt, ...columns } = getTableColumns(backup);
  const rows = await db
    .select({ ...columns, outcome: OUTCOME })
    .from(backup)
    .where(outcome && eq(backup.outcome, outcome))
    .orderBy(desc(backup.id))
    .limit(SHOWN);
  return rows.map((row) => ({ ...row, startedAt: row.startedAt.toISOString() }));
}

/** Tells those responsible that a backup needs their attention. */
export type Warn = (context: Context, title: Label, body: Label) => Promise<void>;

async function backUp(
  context: JobContext,
  { folder, keep }: BackupPlan,
  warn: Warn,
): Promise<void> {
  const { db, files, signal } = context;
  // A folder that cannot be used fails the backup itself, which is recorded.
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(() => {});
  await removePartialBackups(folder);
  const run = { file: await newFileIn(db, folder), scheduled: true };
  const { lost } = await runBackup(
    { db, storage: files.storage, signal, progress: context.progress },
    run,
  );
  if (lost.length > 0) {
    await warn(context, ['备份不完整', 'The backup is incomplete'], describeLoss(lost, resources));
  }
  await rotate(db, folder, keep, run.file);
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
          const reason = outageBehind(error) ?? explainError(String(withoutParameters(error)));
          await warn(context, ['定时备份失败', 'The scheduled backup failed'], reason);
        }
        throw error;
      }
    },
  };
}
