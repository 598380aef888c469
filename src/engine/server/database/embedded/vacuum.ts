// PGlite has no autovacuum. Without this its files only grow, its plans go stale, and an erased
// child stays in old row versions, indexes, the planner's samples and the log.
import { setTimeout as sleep } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import { MB } from '@/config';
import { makeDue, type Job } from '../../jobs';
import type { Database } from '../connection';
import { setting } from '../systemTables';
import { withTablesToItself } from './turns';

/** Missing after an erasure, and then `begun` until every table has been rewritten. */
const SCRUBBED = 'scrubbed';

/** Calls wait while a table is rewritten, so a larger one is left for the night. */
const MAX_BYTES_BY_DAY = 48 * MB;

type Table = { readonly name: string; readonly bytes: number };

async function analyze(db: Database, { name }: Table): Promise<void> {
  await db.transaction(async (transaction) => {
    // The usual sample of 30,000 cases would hold up other calls for seconds.
    await transaction.execute(sql`set local default_statistics_target = 20`);
    // A table that has been emptied would keep its old samples.
    await transaction.execute(sql`
      delete from pg_statistic where starelid = ${name}::regclass
        or starelid in (select indexrelid from pg_index where indrelid = ${name}::regclass)`);
    await transaction.execute(sql.raw(`analyze ${name}`));
  });
}

/** A call is several statements. The pause lets it finish before the next long step begins. */
async function givingWay(step: Promise<unknown>): Promise<void> {
  const began = performance.now();
  await step;
  await sleep((performance.now() - began) / 2);
}

async function tidy(db: Database, signal: AbortSignal): Promise<void> {
  // A backup that was cut short leaves its triggers, and may leave the rows that they set aside.
  await db.execute(sql`drop schema if exists snapshot cascade`);
  const ours = eq(setting.name, SCRUBBED);
  const [before] = await db.select().from(setting).where(ours);
  await db.insert(setting).values({ name: SCRUBBED, value: 'begun' }).onConflictDoNothing();
  // Straight after an erasure only the smaller tables are rewritten, at the next run all, then none.
  const limit = before ? (before.value === 'begun' ? Infinity : -1) : MAX_BYTES_BY_DAY;
  const { rows: tables } = await db.execute<Table>(sql`
      select oid::regclass::text as name, pg_total_relation_size(oid)::float8 as bytes
      from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace`);
  // One table at a time, so that other calls get their turns. Only `full` leaves no old bytes.
  for (const table of tables.filter(({ bytes }) => before ?? bytes <= limit)) {
    signal.throwIfAborted();
    await givingWay(db.execute(sql.raw(`vacuum (full ${table.bytes <= limit}) ${table.name}`)));
    await givingWay(analyze(db, table));
  }
  await db.execute(sql`vacuum full pg_statistic`);
  // A checkpoint deletes only the segments before the current one.
  await db.execute(sql`select pg_switch_wal()`);
  await db.execute(sql`checkpoint`);
  if (tables.every(({ bytes }) => bytes <= limit)) {
    await db.update(setting).set({ value: 'done' }).where(ours);
  }
}

export const vacuum: Job = {
  name: 'vacuum',
  label: ['整理内置数据库', 'Tidy the embedded database'],
  schedule: '40 3 * * *',
  run: ({ db, signal }) => withTablesToItself(() => tidy(db, signal)),
};

/** Called in an erasure's transaction. PostgreSQL has no such job, and its files are its admin's. */
export async function scrubSoon(transaction: Database): Promise<void> {
  await transaction.delete(setting).where(eq(setting.name, SCRUBBED));
  await makeDue(transaction, vacuum.name);
}
