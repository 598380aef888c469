// The record of backups, which the system page shows.
import { desc, eq, getTableColumns, sql } from 'drizzle-orm';
import type { BackupOutcome, BackupRun } from '../../core/wire/upkeep';
import { withoutParameters, type Database } from '../database/connection';
import { backup } from '../database/systemTables';
import { writeBackup, type Source, type Written } from './write';

const NOTE_EVERY_MS = 15_000;
const SHOWN = 7;

const OUTCOME = sql<BackupOutcome>`case
  when ${backup.outcome} = 'running' and ${backup.seenAt} < now() - interval '2 minutes' then 'interrupted'
  else ${backup.outcome} end`;

/** Writes a backup, and records how it went. */
export async function runBackup(
  source: Source,
  run: Pick<BackupRun, 'file' | 'scheduled'>,
): Promise<Written> {
  const { db, signal } = source;
  const [begun] = await db.insert(backup).values(run).returning({ id: backup.id });
  const note = async (values: Partial<typeof backup.$inferInsert> = {}): Promise<unknown> =>
    db
      .update(backup)
      .set({ ...values, seenAt: sql`now()` })
      .where(eq(backup.id, Number(begun?.id)));
  // If the database is away the backup fails by itself, with the error that matters.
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

/** A backup holds its own row, as it was before the end. */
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
