// The jobs' rows. All times are the database's, so servers whose clocks differ still agree.
import { randomUUID } from 'node:crypto';
import { Cron } from 'croner';
import { and, eq, getTableColumns, ne, sql } from 'drizzle-orm';
import { TIME_ZONE } from '@/config';
import type { JobStatus, Progress } from '../../core/wire';
import { job as row, type Database } from '../database';
import type { Job } from '.';

export type Ending = Required<Pick<typeof row.$inferInsert, 'outcome' | 'error'>>;

/** How long a server that has died goes on holding a job. */
const LEASE_END = sql`now() + interval '1 minute'`;

/** A lease that has run out is a run that never finished. */
const IS_DUE = sql`coalesce(${row.leaseUntil}, ${row.nextAt}) <= now()`;

function nextTime({ name, schedule }: Job, after: Date): Date {
  const next = new Cron(schedule, { timezone: TIME_ZONE }).nextRun(after);
  if (!next) {
    throw new Error(`The schedule of the job "${name}" never comes round.`);
  }
  return next;
}

/** Adds the new jobs and moves those whose schedule has changed. A missed run stays due. */
export async function enrol(db: Database, jobs: readonly Job[]): Promise<void> {
  for (const job of jobs) {
    const { name, schedule } = job;
    await db
      .insert(row)
      .values({ name, schedule, nextAt: nextTime(job, new Date()) })
      .onConflictDoUpdate({
        target: row.name,
        set: {
          schedule,
          nextAt: sql`case when ${row.nextAt} <= now() then ${row.nextAt} else excluded.next_at end`,
        },
        setWhere: ne(row.schedule, schedule),
      });
  }
}

/** The jobs that are due, each with the database's time. */
export function dueJobs(db: Database): Promise<{ name: string; now: Date }[]> {
  return db
    .select({ name: row.name, now: sql`now()`.mapWith(row.nextAt) })
    .from(row)
    .where(IS_DUE);
}

/** Gives the lease, unless another server was quicker. However many runs were missed, one is made. */
export async function claim(db: Database, job: Job, now: Date): Promise<string | undefined> {
  const lease = randomUUID();
  const { rowCount } = await db
    .update(row)
    .set({
      lease,
      progress: null,
      leaseUntil: LEASE_END,
      startedAt: sql`now()`,
      nextAt: nextTime(job, now),
    })
    .where(and(eq(row.name, job.name), IS_DUE));
  return rowCount ? lease : undefined;
}

/** False if the lease ran out and another server has taken the job. */
export async function renew(db: Database, lease: string): Promise<boolean> {
  const { rowCount } = await db
    .update(row)
    .set({ leaseUntil: LEASE_END })
    .where(eq(row.lease, lease));
  return rowCount === 1;
}

/** Kept in the job's row, since any server may be asked for it. */
export async function noteProgress(db: Database, lease: string, progress: Progress): Promise<void> {
  await db.update(row).set({ progress }).where(eq(row.lease, lease));
}

export async function release(db: Database, lease: string, ending: Ending): Promise<void> {
  await db
    .update(row)
    .set({
      ...ending,
      lease: null,
      leaseUntil: null,
      finishedAt: sql`now()`,
      ...(ending.outcome === 'interrupted' && { nextAt: sql`now()` }),
    })
    .where(eq(row.lease, lease));
}

/** Has a job run within seconds, ahead of its schedule; if it is running, once more after that. */
export async function makeDue(db: Database, name: string): Promise<void> {
  await db
    .update(row)
    .set({ nextAt: sql`least(${row.nextAt}, now())` })
    .where(eq(row.name, name));
}

/** How each of these jobs stands, in their order. */
export async function statusOfJobs(db: Database, jobs: readonly Job[]): Promise<JobStatus[]> {
  const rows = await db
    .select({
      ...getTableColumns(row),
      outcome: sql<JobStatus['outcome']>`case
        when ${row.leaseUntil} > now() then 'running'
        when ${row.lease} is not null then 'interrupted' else ${row.outcome} end`,
      due: sql<boolean>`${IS_DUE}`,
      overdue: sql<boolean>`coalesce(${row.leaseUntil}, ${row.nextAt}) < now() - interval '2 minutes'`,
    })
    .from(row);
  return jobs.flatMap(({ name, label }) =>
    rows
      .filter((each) => each.name === name)
      .map(({ startedAt, nextAt, outcome, error, due, overdue, progress }) => ({
        name,
        label,
        outcome,
        due,
        overdue,
        ...(outcome === 'running' && progress && { progress }),
        error: outcome === 'failed' ? error : null,
        startedAt: startedAt?.toISOString() ?? null,
        nextAt: nextAt.toISOString(),
      })),
  );
}
