// The queries for one page of a list. A large list's census gives its total, and says where to look.
import { and, sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { censusFields, unitOf } from '../../manifest/large';
import type { Resource } from '../../manifest/resource';
import { censusTables } from '../database/census';
import { columnOf, tableOf } from '../database/tables';
import type { Slice } from './listQuery';
import { isPast, orderBy, type Place, type Sorting } from './sorting';

export interface Wanted extends Slice {
  readonly scope: SQL | undefined;
  readonly sorting: Sorting;
  readonly after: Place | undefined;
}

export interface PagePlan {
  /** The ids of the page's rows. */
  readonly ids: SQL;
  readonly total: SQL;
  /** A query that both of the others read as `runs`. */
  readonly runs?: SQL;
}

function commas(parts: SQL[]): SQL {
  return sql.join(parts, sql`, `);
}

function idsWhere(resource: Resource, wanted: Wanted, within: SQL | undefined, id: SQL): SQL {
  const { where, sorting, after, limit, offset } = wanted;
  return sql`
    select id from ${tableOf(resource)}
    where ${and(within, where, after && isPast(sorting, id, after)) ?? sql`true`}
    order by ${commas(orderBy(sorting, id))} limit ${limit} offset ${offset}`;
}

/** A run is the rows of one unit that share a sort key. They lie between its `head` and `tail`. */
function runsOf(resource: Resource, census: SQL, { name, key, descending }: Sorting): SQL {
  const unit = columnOf(resource, unitOf(resource));
  const [low, high] = [sql`min(low_id)`, sql`max(high_id)`];
  return sql`
    select ${unit} as unit, ${key ?? sql`0`} as key, sum(counted) as counted,
      ${descending ? high : low} as head, ${descending ? low : high} as tail
    from ${census} group by ${key ? sql`${unit}, ${columnOf(resource, name)}` : unit}`;
}

/**
 * Walks the heads and tails of the runs in the list's order. Once the runs that have ended hold
 * enough rows for the page, no run that has yet to begin can have a row on it.
 */
function unitsHolding({ sorting, after, limit, offset }: Wanted): SQL {
  const byRun = { ...sorting, key: sorting.key && sql`key` };
  const isAhead = (end: SQL): SQL => (after ? isPast(byRun, end, after) : sql`true`);
  // A cursor may cut any number of runs. Without one, each run brings at least one row.
  const most = after ? sql`all` : offset + limit;
  return sql`
    select unit from (
      select unit, sum(ended) over (
        order by ${commas(orderBy(byRun, sql`id`))}, ended rows unbounded preceding
      ) - ended as passed
      from (
        select * from runs where ${isAhead(sql`tail`)}
        order by ${commas(orderBy(byRun, sql`head`))} limit ${most}
      ) as near,
      lateral (
        values (head, 0), (tail, case when ${isAhead(sql`head`)} then counted else 0 end)
      ) as ends (id, ended)
    ) as walk
    where passed < ${offset + limit}`;
}

function planByCensus(resource: Resource, table: PgTable, wanted: Wanted): Partial<PagePlan> {
  const { scope, where, sorting } = wanted;
  const census = sql`${table} as ${tableOf(resource)} where ${and(scope, where) ?? sql`true`}`;
  if (sorting.key && !censusFields(resource).includes(sorting.name)) {
    return { total: sql`(select coalesce(sum(counted), 0) from ${census})` };
  }
  // The runs are in scope, and so are their units' rows.
  const inUnits = sql`${columnOf(resource, unitOf(resource))} = any(array(${unitsHolding(wanted)}))`;
  return {
    runs: runsOf(resource, census, sorting),
    // Adding 0 keeps the planner from walking the whole primary key instead.
    ids: idsWhere(resource, wanted, inUnits, sql`(id + 0)`),
    total: sql`(select coalesce(sum(counted), 0) from runs)`,
  };
}

export function planPage(resource: Resource, wanted: Wanted): PagePlan {
  const { scope, where, filtered } = wanted;
  const census = censusTables.get(resource.name);
  const isCovered = census && filtered.every((name) => censusFields(resource).includes(name));
  return {
    ids: idsWhere(resource, wanted, scope, sql`id`),
    total: sql`(select count(*) from ${tableOf(resource)} where ${and(scope, where) ?? sql`true`})`,
    ...(isCovered && planByCensus(resource, census, wanted)),
  };
}
