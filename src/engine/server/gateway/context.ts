import type { SQL } from 'drizzle-orm';
import { PgTransaction } from 'drizzle-orm/pg-core';
import type { Deployment, Edition, Label } from '@/config';
import { can, type Viewer } from '../../core/permissions';
import type { Resource, RowOf, Values, ValuesOf } from '../../core/resource';
import type { Report, Who } from '../../core/wire';
import { DEADLOCK, postgresError, type Database } from '../database';
import { keepingCensus } from '../database/census';
import type { Rehearsal } from '../database/rehearsal';
import { noPermission } from '../refusal';
import { giveWay } from '../runtime/giveWay';

/** On whose behalf the gateway works: a signed-in user, or a named part of the system. */
export interface Principal {
  /** Stamped on rows and written to the audit trail. */
  readonly name: string;
  /** Written to the audit trail beside the name. */
  readonly who?: Who;
  readonly accountId: number | null;
  readonly edition: Edition;
  /** The user's edition and province, which decide whose logs show what they do. */
  readonly realm?: string;
  /** The deployment that the user signed in to. */
  readonly deployment?: Deployment;
  /** The user's rights. Absent for the system, to which no permission or scope applies. */
  readonly viewer?: Viewer & {
    readonly id: number;
    /** The editions that the account may sign in to. */
    readonly editions: readonly Edition[];
    /** The area admin's region, or that of the user's hospital. */
    readonly regionCode: string | null;
  };
}

/** The principal of a signed-in user. */
export type UserPrincipal = Required<Principal> & { readonly accountId: number };

/** Keys that a hook or action adds to its answer, and that are stored nowhere. */
export type Extras = Values | void;

export interface Completion<R extends Resource = Resource> {
  readonly values: ValuesOf<R>;
  /** Absent on creation. */
  readonly before?: RowOf<R>;
  /** What the caller sent. It tells a field that was left out from one that was sent unchanged. */
  readonly given: Values;
}

export interface RowChange<R extends Resource = Resource> {
  readonly before: RowOf<R>;
  /** Absent after a deletion. */
  readonly after?: RowOf<R>;
}

/**
 * Gets the locked row, with what the action declares already stored, and the answers to the action's
 * `fields`. Of the keys it returns, the row's fields are stored and the rest are only answered.
 */
type ActionHandler<R extends Resource> = {
  // Typed as a method, so that a `Behaviour<R>` can be assigned to a plain `Behaviour`.
  handle(context: Context, row: RowOf<R>, answers: Values): Promise<Extras>;
}['handle'];

/** Splits a `data` field's value into parts that the audit log can compare. `row` holds the value. */
export type SplitIntoParts = (
  value: unknown,
  row: Values,
) => {
  readonly key: string;
  readonly label: Label;
  readonly words: Label;
  /** A row whose present name follows the words. */
  readonly mention?: readonly [resource: string, id: number];
}[];

/** What a resource does on the server beyond its manifest. It all runs in the write's transaction. */
export interface Behaviour<R extends Resource = Resource> {
  /** Gets a batch of valid values before they are stored. It sets the computed ones, or refuses. */
  complete?(this: void, context: Context, changes: readonly Completion<R>[]): Promise<Values[]>;
  /**
   * Wraps each statement that adds, changes or deletes rows, computed fields included. `ids` are
   * the rows that it will touch, and `write` gives the ids of those that it adds. `changed` names
   * the only fields that it alters, if that is all it does.
   */
  aroundWrite?(
    this: void,
    context: Context,
    ids: readonly number[],
    write: () => Promise<number[]>,
    changed?: readonly string[],
  ): Promise<number[]>;
  /** As `aroundWrite`, but outside every one of those, so their sums are whole before and after. */
  readonly outerWrite?: Behaviour['aroundWrite'];
  afterCreate?(this: void, context: Context, row: RowOf<R>): Promise<Extras>;
  /** As `afterCreate`, once for a whole batch. What it adds to the answers is in the rows' order. */
  afterCreations?(
    this: void,
    context: Context,
    rows: readonly RowOf<R>[],
  ): Promise<readonly Extras[] | void>;
  /** Labels for the keys that `afterCreate` adds to its answer. An import lists them in its result. */
  readonly extras?: Readonly<Record<string, Label>>;
  afterUpdate?(this: void, context: Context, row: RowOf<R>, before: RowOf<R>): Promise<void>;
  /** `owner` is the resource whose deletion takes the row along, if it goes as an `owned` row. */
  beforeDelete?(this: void, context: Context, row: RowOf<R>, owner?: Resource): Promise<void>;
  afterDelete?(this: void, context: Context, row: RowOf<R>): Promise<void>;
  /** As `beforeDelete`, once for a whole batch. */
  beforeDeletions?(
    this: void,
    context: Context,
    rows: readonly RowOf<R>[],
    owner?: Resource,
  ): Promise<void>;
  /** Follows a whole batch of edits or deletions. It says so if it has changed those rows again. */
  afterChanges?(
    this: void,
    context: Context,
    changes: readonly RowChange<R>[],
  ): Promise<{ readonly changedAgain?: true } | void>;
  /**
   * Limits which rows outside the user's scope a feature may still tell of, as a history does. That
   * feature must ask for this condition; the gateway's own reads never leave the scope.
   */
  disclosable?(this: void, context: Context): Promise<SQL | undefined>;
  /** By exact text field: further rows that its filter finds. The census must not count by it. */
  readonly alsoFound?: Readonly<Record<string, (wanted: string) => SQL>>;
  /** For the manifest's actions that do more than they declare. */
  readonly actions?: Readonly<Record<string, ActionHandler<R>>>;
  /** Follows an action, once for all of its rows. They are given as they were before it. */
  afterAction?(
    this: void,
    context: Context,
    action: string,
    rows: readonly RowOf<R>[],
    answers: Values,
  ): Promise<void>;
  /** A user's deletion of a row, alone or in bulk, in place of `remove`. It answers with the row. */
  removeAsked?(this: void, context: Context, id: number): Promise<RowOf<R>>;
  /** What the audit log puts after a row's name, to tell it from its namesakes. */
  loggedMark?(this: void, values: Values): string;
  /** By `data` field. For a field that is not listed, the audit log says only "changed". */
  readonly loggedParts?: Readonly<Record<string, SplitIntoParts>>;
}

/** A `complete` that takes the changes one at a time. */
export function eachChange<Change>(
  complete: (context: Context, change: Change) => Values | Promise<Values>,
): (context: Context, changes: readonly Change[]) => Promise<Values[]> {
  return async (context, changes) => {
    const completed: Values[] = [];
    for (const change of changes) {
      completed.push(await complete(context, change));
      await giveWay();
    }
    return completed;
  };
}

export interface Context {
  readonly db: Database;
  readonly principal: Principal;
  /** By resource name. */
  readonly behaviours: Readonly<Record<string, Behaviour>>;
  /** The transaction will be rolled back, so a hook may skip work that cannot refuse. */
  readonly preview?: boolean;
  /** Tells whoever started the work how far it has come. It costs nothing, so call it freely. */
  readonly progress?: Report;
  /** The transaction is yet to come, so write through `later`. See `inPlannedTransaction`. */
  readonly rehearsal?: Rehearsal;
}

export function systemPrincipal(name: string): Principal {
  return { name, accountId: null, edition: 'government' };
}

/** Skips permissions and scopes, but still stamps and audits in the user's name. */
export function unrestricted(context: Context): Context {
  return { ...context, principal: { ...context.principal, viewer: undefined } };
}

/**
 * Runs `work` in the context's transaction, opening one if it has none. One that loses a deadlock is
 * run once more, so `work` must change nothing but the database.
 */
export function inTransaction<Result>(
  context: Context,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  if (context.db instanceof PgTransaction || context.rehearsal) {
    return work(context);
  }
  const run = (): Promise<Result> => context.db.transaction((db) => work({ ...context, db }));
  return run().catch((error: unknown) =>
    postgresError(error)?.code === DEADLOCK ? run() : Promise.reject(error),
  );
}

/** Every statement that writes a resource's rows runs through here. */
export function runWrite(
  context: Context,
  resource: Resource,
  ids: readonly number[],
  write: () => Promise<number[]>,
  changed?: readonly string[],
): Promise<number[]> {
  const counted = (): Promise<number[]> => keepingCensus(context.db, resource, ids, write, changed);
  const { aroundWrite, outerWrite } = context.behaviours[resource.name] ?? {};
  const summed = (): Promise<number[]> =>
    aroundWrite?.(context, ids, counted, changed) ?? counted();
  return outerWrite?.(context, ids, summed, changed) ?? summed();
}

/** As `runWrite`, for a statement that adds no row. */
export async function runChange(
  context: Context,
  resource: Resource,
  ids: readonly number[],
  statement: () => PromiseLike<unknown>,
  changed?: readonly string[],
): Promise<void> {
  await runWrite(context, resource, ids, async () => statement().then(() => []), changed);
}

export function may(
  { principal: { viewer } }: Context,
  action: string,
  resource: Resource,
): boolean {
  return viewer === undefined || can(viewer, action, resource);
}

export function demand(context: Context, action: string, resource: Resource): void {
  if (!may(context, action, resource)) {
    throw noPermission();
  }
}
