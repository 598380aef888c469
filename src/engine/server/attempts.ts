// Limits guessing. The counts are in the database, so that several servers share them.
import { and, eq, gte, lt, sql, type SQL } from 'drizzle-orm';
import type { Label } from '../../config/label';
import { Code } from '../core/wire/answer';
import { inBatches } from './database/batches';
import type { Database } from './database/connection';
import { attempt } from './database/systemTables';
import { Refusal } from './refusal';

/** So many attempts within so many minutes lock their subject for as many minutes again. */
export interface Limit {
  readonly kind: string;
  readonly attempts: number;
  readonly minutes: number;
  readonly message: (minutesLeft: number) => Label;
}

function rowOf({ kind }: Limit, subject: string): SQL | undefined {
  return and(eq(attempt.kind, kind), eq(attempt.subject, subject));
}

/** Refuses an attempt past the limit. Count before checking, so guesses sent at once get no extra tries. */
export async function countAttempt(db: Database, limit: Limit, subject: string): Promise<void> {
  const { count, forgetAt } = attempt;
  const later = sql`now() + make_interval(mins => ${limit.minutes})`;
  const [counted] = await db
    .insert(attempt)
    .values({ kind: limit.kind, subject, count: 1, forgetAt: later })
    .onConflictDoUpdate({
      target: [attempt.kind, attempt.subject],
      set: {
        count: sql`case when ${forgetAt} < now() then 1 else ${count} + 1 end`,
        // The last attempt allowed starts the lock, and knocking does not lengthen it.
        forgetAt: sql`case when ${forgetAt} < now() or ${count} + 1 = ${limit.attempts} then ${later} else ${forgetAt} end`,
      },
    })
    .returning({
      count,
      minutes: sql<number>`ceil(extract(epoch from ${forgetAt} - now()) / 60)::integer`,
    });
  if (counted && counted.count > limit.attempts) {
    throw new Refusal(Code.tooMany, limit.message(counted.minutes));
  }
}

interface Total {
  readonly subject: string;
  readonly total: number;
  readonly msLeft: number;
}

/** Adds to many subjects' counts at once, each of which starts again after `windowMs`. */
export async function addAttempts(
  db: Database,
  kind: string,
  added: ReadonlyMap<string, number>,
  windowMs: number,
): Promise<Total[]> {
  const { subject, count, forgetAt } = attempt;
  const later = sql`now() + make_interval(secs => ${windowMs / 1000})`;
  // In one order on every server, so that two cannot deadlock.
  const rows = [...added.keys()]
    .sort()
    .map((each) => ({ kind, subject: each, count: added.get(each) ?? 0, forgetAt: later }));
  const totals: Total[] = [];
  for (const batch of inBatches(rows)) {
    const counted = await db
      .insert(attempt)
      .values(batch)
      .onConflictDoUpdate({
        target: [attempt.kind, subject],
        set: {
          count: sql`excluded.count + case when ${forgetAt} < now() then 0 else ${count} end`,
          forgetAt: sql`case when ${forgetAt} < now() then excluded.forget_at else ${forgetAt} end`,
        },
      })
      .returning({
        subject,
        total: count,
        msLeft: sql<number>`(extract(epoch from ${forgetAt} - now()) * 1000)::integer`,
      });
    totals.push(...counted);
  }
  return totals;
}

/** Whether the next attempt would be refused. */
export async function isExhausted(db: Database, limit: Limit, subject: string): Promise<boolean> {
  const spent = and(gte(attempt.count, limit.attempts), gte(attempt.forgetAt, sql`now()`));
  return (await db.$count(attempt, and(rowOf(limit, subject), spent))) > 0;
}

/** Takes back one attempt that turned out well. Earlier failures still count. */
export async function excuseAttempt(db: Database, limit: Limit, subject: string): Promise<void> {
  await db
    .update(attempt)
    .set({ count: sql`greatest(${attempt.count} - 1, 0)` })
    .where(rowOf(limit, subject));
}

export async function forgetAttempts(db: Database, limit: Limit, subject: string): Promise<void> {
  await db.delete(attempt).where(rowOf(limit, subject));
}

export async function forgetOldAttempts(db: Database): Promise<void> {
  await db.delete(attempt).where(lt(attempt.forgetAt, sql`now()`));
}
