// Lets work read and think outside a transaction, and then proves inside one that it read rightly.
import { drizzle } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import type { Database } from './connection';

/** What was rehearsed no longer holds, or cannot be rehearsed. */
export class Outdated extends Error {
  /** `byOthers` is false if the work's own writes may be the cause, so that it would happen again. */
  constructor(readonly byOthers: boolean) {
    super('The rehearsal is outdated.');
  }
}

type Client = Pick<pg.Pool, 'query'>;

type Step =
  | { readonly query: pg.QueryConfig; readonly values: unknown[]; readonly found: string }
  | { readonly write: (transaction: Database) => Promise<unknown> };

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
        throw new Outdated(false);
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
        throw new Outdated(false);
      }
    };
  }

  /**
   * Makes the writes, and repeats each read in its place among them, locks included. If all find
   * what they found before, the outcome is that of doing the whole work in this transaction.
   */
  async perform(transaction: Database): Promise<void> {
    this.isOver = true;
    let hasWritten = false;
    for (const step of this.steps) {
      if ('write' in step) {
        hasWritten = true;
        await step.write(transaction);
      } else if (
        asText(await clientOf(transaction).query(step.query, step.values)) !== step.found
      ) {
        throw new Outdated(!hasWritten);
      }
    }
  }
}
