// Limits how fast calls come. A query for each call would slow them all, so a server counts in
// memory, and once a second adds its counts to the shared ones and learns the totals.
import { Code } from '../../core/wire/answer';
import { addAttempts } from '../attempts';
import type { Database } from '../database/connection';
import { Refusal } from '../refusal';
import type { Safeguards } from '../safeguards';

const WINDOW_MS = 60_000;
const SHARE_EVERY_MS = 1000;

interface Count {
  /** On all servers, as far as this one knows. */
  total: number;
  /** The part of the total that the database has not been told. */
  unshared: number;
  endsAt: number;
}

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
