// Finds, in a large list's census, the few units that hold a page. A run is the rows of one unit
// that share a sort key. In the list's order they lie between its `head` and its `tail`.
import { sql, type SQL } from 'drizzle-orm';
import { unitOf } from '../../core/large';
import type { Resource } from '../../core/resource';
import { spelt } from '../database/plans';
import { columnOf } from '../database/tables';
import { byKeyColumn, isPast, keyColumn, orderBy, type Place, type Sorting } from './sorting';

export function runsOf(resource: Resource, census: SQL, sorting: Sorting): SQL {
  const { name, key, descending } = sorting;
  const unit = columnOf(resource, unitOf(resource));
  const [low, high] = [sql`min(low_id)`, sql`max(high_id)`];
  return sql`
    select ${unit} as unit, ${keyColumn(sorting)}, sum(counted) as counted,
      ${descending ? high : low} as head, ${descending ? low : high} as tail
    from ${census} group by ${key ? sql`${unit}, ${columnOf(resource, name)}` : unit}`;
}

/**
 * The units of the first `count` rows past a place. It walks the heads and tails in order: once the
 * runs that have ended hold that many rows, no run that has yet to begin can have one of them.
 */
export function unitsHolding(runs: SQL, sorting: Sorting, count: number, after?: Place): SQL {
  const byRun = byKeyColumn(sorting);
  const isAhead = (end: SQL): SQL => (after ? isPast(byRun, end, after) : sql`true`);
  const ahead = sql`
    select unit from (
      select unit, sum(ended) over (order by ${orderBy(byRun, sql`id`)}, ended rows unbounded preceding) - ended as passed
      from (
        select * from ${runs} where ${isAhead(sql`head`)} order by ${orderBy(byRun, sql`head`)} limit ${spelt(count)}
      ) as near,
      lateral (values (head, 0), (tail, counted)) as ends (id, ended)
    ) as walk
    where passed < ${count}`;
  // Nothing says how much is left of a run that the place cuts, so all of those are read.
  return after
    ? sql`${ahead} union select unit from ${runs}
        where ${isAhead(sql`tail`)} and ${isAhead(sql`head`)} is not true`
    : ahead;
}
