// Lets work read and think outside a transaction, and then proves inside one that it read rightly.
import { drizzle } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import type { Database } from './connection';

interface Read {
  readonly query: pg.QueryConfig;
  readonly values: unknown[];
  readonly found: string;
}

type Step = Read | { readonly write: (transaction: Database) => Promise<unknown> };

/** The work cannot be rehearsed, or one of its reads no longer holds. */
export class Outdated extends Error {
  readonly #read?: Read;

  constructor(read?: Read) {
    super('The rehearsal is outdated.');
    this.#read = read;
  }

  /** Ask after the rollback. If the read holds again, the work's own writes were the cause. */
  async isByOthers(db: Database): Promise<boolean> {
    return this.#read !== undefined && !(await holds(db, this.#read));
  }
}

type Client = Pick<pg.Pool, 'query'>;

function clientOf(db: Database): Client {
  return (db._.session as unknown as { readonly client: Client }).client;
}

/** Sorted, since rows with no `order by` may come in another order after any write. */
function asText({ rows }: pg.QueryResult): string {
  return rows
    .map((row) => JSON.stringify(row))
    .sort()
    .join();
}

async function holds(db: Database, { query, values, found }: Read): Promise<boolean> {
  return asText(await clientOf(db).query(query, values)) === found;
}

export class Rehearsal {
  private readonly steps: Step[] = [];
  private isOver = false;

  /** Each read is a short transaction of its own, and is noted. It cannot write. */
  readonly db: Database;

  /** `unnoted` is the database itself, for reads that a cheaper one vouches for. */
  constructor(readonly unnoted: Database) {
    const query = async (config: pg.QueryConfig, values: unknown[]): Promise<pg.QueryResult> => {
      if (this.isOver) {
        throw new Error('A postponed write must use the context that it is given.');
      }
      if (!/^\s*select\b/i.test(config.text)) {
        throw new Outdated();
      }
      const result = await clientOf(unnoted).query(config, values);
      this.steps.push({ query: config, values, found: asText(result) });
      return result;
    };
    this.db = drizzle({ client: { query } as unknown as pg.Client });
  }

  postpone(write: (transaction: Database) => Promise<unknown>): void {
    this.steps.push({ write });
  }

  /** Gives a function that forgets all that is noted from now on, unless it may have missed a write. */
  mark(): () => void {
    const { length } = this.steps;
    return () => {
      this.steps.length = length;
      if (this.steps.some((step) => 'write' in step)) {
        throw new Outdated();
      }
    };
  }

  /**
   * Makes the writes, and repeats each read in its place among them, locks included. If all find
   * what they found before, the outcome is that of doing the whole work in this transaction.
   */
  async perform(transaction: Database): Promise<void> {
    this.isOver = true;
    for (const step of this.steps) {
      if ('write' in step) {
        await step.write(transaction);
      } else if (!(await holds(transaction, step))) {
        throw new Outdated(step);
      }
    }
  }
}
