// A transaction on the embedded database makes everybody wait. So long work does its reading,
// matching and checking before the transaction, and leaves only its writes for `later`.
import { getTableName, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Label } from '@/config';
import type { Values } from '../../core/resource';
import { hasOneConnection, insertRows, withoutParameters } from '../database';
import { Outdated, Rehearsal } from '../database/rehearsal';
import { Code, Refusal } from '../refusal';
import { inTransaction, type Context } from './context';

/** The part of some work that needs the transaction. */
export type Write<Result> = (context: Context) => Promise<Result>;

/** Writes only through `later`, and gives the last step. It may be run more than once. */
export type Plan<Result> = (context: Context) => Promise<Write<Result>>;

const MAX_REHEARSALS = 3;

export function savingStage({ preview }: Context): Label {
  return preview ? ['正在生成预览', 'Preparing the preview'] : ['正在保存', 'Saving'];
}

/** For a step whose writes the next must read: a rehearsal ends here, and the work starts again. */
export function needTransaction({ rehearsal }: Context): void {
  if (rehearsal) {
    throw new Outdated();
  }
}

/** Writes at once in a transaction. In a rehearsal, the write waits for the transaction. */
export async function later(context: Context, write: Write<unknown>): Promise<void> {
  const { rehearsal, ...rest } = context;
  await (rehearsal ? rehearsal.postpone((db) => write({ ...rest, db })) : write(context));
}

/** Ids for rows that are yet to be inserted. No rollback gives them to another row. */
export async function reserveIds(
  { db, rehearsal }: Context,
  table: PgTable,
  count: number,
): Promise<number[]> {
  const sequence = sql`pg_get_serial_sequence(${`"${getTableName(table)}"`}, 'id')`;
  const { rows } = await (rehearsal?.unnoted ?? db).execute<{ id: number }>(
    sql`select nextval((select ${sequence}::regclass))::integer as id from generate_series(1, ${count}::integer)`,
  );
  return rows.map(({ id }) => id);
}

/** As `insertRows`, but it can be rehearsed. */
export async function insertLater(
  context: Context,
  table: PgTable,
  rows: readonly Values[],
  preset?: Values,
): Promise<number[]> {
  if (!context.rehearsal || rows.length === 0) {
    return insertRows(context.db, table, rows, preset);
  }
  const ids = await reserveIds(context, table, rows.length);
  const numbered = rows.map((row, at) => Object.assign({ id: ids[at] }, row));
  await later(context, ({ db }) => insertRows(db, table, numbered, preset));
  return ids;
}

/**
 * As `inTransaction`, with the plan rehearsed first if the transaction would hold up others. It is
 * rehearsed again if they change what it read. If that goes on, or it is refused, or it reads what
 * it writes, it all runs in the transaction. `around` wraps what runs there.
 */
export async function inPlannedTransaction<Result>(
  outer: Context,
  plan: Plan<Result>,
  around = (context: Context, write: Write<Result>): Promise<Result> => write(context),
): Promise<Result> {
  const run = (write: Write<Result>): Promise<Result> =>
    inTransaction(outer, (context) => around(context, write));
  for (let left = hasOneConnection(outer.db) ? MAX_REHEARSALS : 0; left > 0; left--) {
    const rehearsal = new Rehearsal(outer.db);
    try {
      const finish = await plan({ ...outer, db: rehearsal.db, rehearsal });
      return await run(async (context) => {
        await rehearsal.perform(context.db);
        return finish(context);
      });
    } catch (error) {
      const cause = withoutParameters(error);
      const isRefused = cause instanceof Refusal && cause.code !== Code.tooLarge;
      if (!(cause instanceof Outdated || isRefused)) {
        throw error;
      }
      if (!(cause instanceof Outdated && (await cause.isByOthers(outer.db)))) {
        break;
      }
    }
  }
  return run(async (context) => (await plan(context))(context));
}
