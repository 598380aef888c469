// Limits guesses at secrets and the rate of calls. The counts are in the database, for all servers.
import { and, eq, gte, inArray, lt, sql, type SQL } from 'drizzle-orm';
import type { Label } from '@/config';
import { attempt, inBatches, type Database } from '../database';
import { Code, Refusal } from '../refusal';
import type { Safeguards } from '../runtime/settings';

/** So many attempts within so many minutes lock their subject for as many minutes again. */
export interface Limit {
  readonly kind: string;
  readonly attempts: number;
  readonly minutes: number;
  readonly message: (minutesLeft: number) => Label;
}

function isRowFor({ kind }: Limit, subject: string): SQL | undefined {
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
        // The last allowed attempt starts the lock. Further attempts do not lengthen it.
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
async function addAttempts(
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
  return (await db.$count(attempt, and(isRowFor(limit, subject), spent))) > 0;
}

/** Takes back one attempt that turned out well. Earlier failures still count. */
export async function excuseAttempt(db: Database, limit: Limit, subject: string): Promise<void> {
  await db
    .update(attempt)
    .set({ count: sql`greatest(${attempt.count} - 1, 0)` })
    .where(isRowFor(limit, subject));
}

export async function forgetAttempts(
  db: Database,
  { kind }: Limit,
  ...subjects: string[]
): Promise<void> {
  await db.delete(attempt).where(and(eq(attempt.kind, kind), inArray(attempt.subject, subjects)));
}

export async function forgetOldAttempts(db: Database): Promise<void> {
  await db.delete(attempt).where(lt(attempt.forgetAt, sql`now()`));
}

const WINDOW_MS = 60_000;
const SHARE_EVERY_MS = 1000;

interface Count {
  /** On all servers, as far as this one knows. */
  total: number;
  /** The part of the total that the database has not been told. */
  unshared: number;
  endsAt: number;
}

/**
 * Limits how fast calls come. A query for each call would be slow, so a server counts in memory,
 * and once a second adds its counts to the shared ones and reads the totals.
 */
export class Rates {
  private readonly counts = new Map<string, Count>();
  private timer?: NodeJS.Timeout;
  private sharing?: Promise<void>;

  constructor(
    private readonly db: Database,
    private readonly limits: Pick<Safeguards, 'accountRate' | 'addressRate'>,
  ) {}

  /** Counts a call by the account, and refuses one past the limit. */
  admitAccount(id: number): void {
    this.admit(`account ${id}`, this.limits.accountRate);
  }

  admitNetwork(network: string): void {
    this.admit(`network ${network}`, this.limits.addressRate);
  }

  start(): void {
    this.timer = setInterval(() => {
      // While the database is away each server goes by its own counts, and tries again.
      this.sharing ??= this.share()
        .catch(() => undefined)
        .finally(() => (this.sharing = undefined));
    }, SHARE_EVERY_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.sharing;
  }

  /** Adds this server's new counts to the shared ones, and takes the totals. */
  async share(): Promise<void> {
    const told = new Map<string, number>();
    for (const [subject, { unshared, endsAt }] of this.counts) {
      if (endsAt <= performance.now()) {
        this.counts.delete(subject);
      } else if (unshared > 0) {
        told.set(subject, unshared);
      }
    }
    // A count may be replaced by the next minute's while the database answers.
    const counts = new Map(this.counts);
    for (const { subject, total, msLeft } of await addAttempts(this.db, 'calls', told, WINDOW_MS)) {
      const count = counts.get(subject) as Count;
      count.unshared -= told.get(subject) ?? 0;
      count.total = total + count.unshared;
      count.endsAt = performance.now() + msLeft;
    }
  }

  private admit(subject: string, limit: number): void {
    const now = performance.now();
    let count = this.counts.get(subject);
    if (!count || count.endsAt <= now) {
      count = { total: 0, unshared: 0, endsAt: now + WINDOW_MS };
      this.counts.set(subject, count);
    }
    if (count.total >= limit) {
      const seconds = Math.ceil((count.endsAt - now) / 1000);
      throw new Refusal(Code.tooMany, [
        `请求过于频繁（每分钟最多${limit}次），请${seconds}秒后再试`,
        `Too many calls (at most ${limit} a minute). Try again in ${seconds} s`,
      ]);
    }
    count.total++;
    count.unshared++;
  }
}
