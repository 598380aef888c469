// Decisions that a restore must not undo. Each is a row of the transaction that makes it, so one that
// is rolled back leaves nothing, and a backup knows which it holds. The ledger is their copy outside.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { PgTransaction } from 'drizzle-orm/pg-core';
import type { Resource } from '../../core/resource';
import { columnOf, decision, hasId, tableOf, type Database } from '../database';
import type { Context } from '../gateway/context';

/** It leaves the database, so neither part may hold a name, phone, number, password hash or token. */
export interface Decided<Details = null> {
  /** What it is about, usually a row's mark. Of one kind's decisions about it, only the last counts. */
  readonly subject: string;
  readonly details?: Details;
}

export interface Decision<Details = unknown> extends Required<Decided<Details>> {
  readonly id: string;
  readonly kind: string;
  /** Microseconds since 1970. It rises even if the clock is put back. */
  readonly at: number;
}

/** False if there was nothing to change. A text is printed for the operator. */
export type Replayed = boolean | string;

export interface DecisionKind<Details = unknown> {
  /** Written in ledgers, so it never changes. */
  readonly name: string;
  /** For the operator, before the number replayed, such as `Children erased again`. */
  readonly summary: string;
  /** Makes a decision that the backup lacks hold again. Its row may not be in the backup. */
  replay(this: void, system: Context, decided: Decision<Details>): Promise<Replayed>;
  /** What a site decided before it had a ledger. A backup may hold these already. */
  earlier?(this: void, db: Database): Promise<(Decided<Details> & { readonly at: number })[]>;
}

/** By the session of an open transaction: the times of the decisions that it has made. */
export const madeIn = new WeakMap<object, Set<number>>();

/** The sessions that are replaying decisions, and so make no new ones. */
export const replaying = new WeakSet<object>();

/** A moment as a decision's `at`. */
export function inMicroseconds(moment: SQLWrapper): SQL<number> {
  return sql`(extract(epoch from ${moment}) * 1000000)::bigint`.mapWith(Number);
}

/** Records decisions in `db`'s transaction. They reach the ledger between its commit and the answer. */
export async function decide<Details>(
  db: Database,
  kind: Pick<DecisionKind<Details>, 'name'>,
  decided: readonly (Decided<Details> & { readonly at?: number })[],
): Promise<void> {
  const { session } = db._;
  if (decided.length === 0 || replaying.has(session)) {
    return;
  }
  const isOpen: boolean = db instanceof PgTransaction;
  if (!isOpen) {
    return db.transaction((transaction) => decide(transaction, kind, decided));
  }
  const { rows } = await db.execute<{ at: string }>(sql`
    insert into ${decision} (kind, subject, details, at)
    select ${kind.name}, subject, details, coalesce(at, (
      select greatest(${inMicroseconds(sql`clock_timestamp()`)}, max(at) + 1) from ${decision}))
    from jsonb_to_recordset(${JSON.stringify(decided)}) as given (subject text, details jsonb, at bigint)
    returning at`);
  madeIn.set(session, new Set([...(madeIn.get(session) ?? []), ...rows.map(({ at }) => +at)]));
}

/** Ids are given out again after a restore, so a mark adds the moment when the row was made. */
export function markFrom(id: SQLWrapper, createdAt: SQLWrapper): SQL<string> {
  return sql`(${id} || '@' || ${inMicroseconds(createdAt)})`;
}

export function markOf(resource: Resource): SQL<string> {
  return markFrom(columnOf(resource, 'id'), columnOf(resource, 'createdAt'));
}

/** The marks of those rows that exist, by id. */
export async function marksOf(
  db: Database,
  resource: Resource,
  ids: readonly number[],
): Promise<Map<number, string>> {
  if (ids.length === 0) {
    return new Map();
  }
  const rows = await db
    .select({ id: columnOf(resource, 'id'), mark: markOf(resource) })
    .from(tableOf(resource))
    .where(hasId(resource, ids));
  return new Map(rows.map(({ id, mark }) => [Number(id), mark]));
}

/** The ids of those marked rows that exist. */
export async function findMarked(
  db: Database,
  resource: Resource,
  marks: readonly string[],
): Promise<number[]> {
  const ids = marks.map((mark) => Number.parseInt(mark));
  const found = await marksOf(db, resource, ids);
  return [...found].flatMap(([id, mark]) => (marks.includes(mark) ? id : []));
}

/** As `decide`, about rows that still exist. */
export async function decideAbout<Details>(
  db: Database,
  kind: Pick<DecisionKind<Details>, 'name'>,
  resource: Resource,
  ids: readonly number[],
  details?: Details,
): Promise<void> {
  const marks = [...(await marksOf(db, resource, ids)).values()];
  await decide(
    db,
    kind,
    marks.map((subject) => ({ subject, details })),
  );
}
