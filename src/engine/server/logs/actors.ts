// Tells namesakes apart in the audit entries that were written without their actor's `Who`, by the
// account as it is now. Filling in millions of them would hold up an upgrade.
import { and, isNull, or, sql, type SQL } from 'drizzle-orm';
import { whoFields } from '../../core/log';
import type { Who } from '../../core/wire';
import { audit, idArray } from '../database';
import type { Context } from '../gateway';
import type { Filter } from '../gateway/filters';
import type { Entry } from './wording';

/** A query for each account's `id` and `Who`. */
export type Actors = SQL | undefined;

export async function withWho(
  { db }: Context,
  actors: Actors,
  entries: readonly Entry[],
): Promise<readonly Entry[]> {
  const ids = entries.flatMap(({ role, accountId }) => (role === null && accountId) || []);
  if (!actors || ids.length === 0) {
    return entries;
  }
  const { rows } = await db.execute<Pick<Entry, 'id' | keyof Who>>(
    sql`select * from (${actors}) as actor where id = any(${idArray(ids)})`,
  );
  return entries.map((entry) => {
    const actor = entry.role === null && rows.find(({ id }) => id === entry.accountId);
    return { ...entry, ...actor, id: entry.id };
  });
}

/** Makes the filters on `Who` find those entries too. */
export function alsoByAccount(actors: Actors): (name: string, filter: Filter) => Filter {
  return (name, filter) => (written, parameter) => {
    const condition = filter(written, parameter);
    if (!actors || !condition || !(name in whoFields)) {
      return condition;
    }
    // Under the trail's own name, the accounts are held to the very same condition.
    const matching = sql`(select id from (${actors}) as ${audit} where ${condition})`;
    return or(condition, and(isNull(audit.role), sql`${audit.accountId} in ${matching}`));
  };
}
