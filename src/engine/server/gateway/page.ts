// Reads one page of a list and its total in one statement, so that the two agree.
import { and, sql, type SQL } from 'drizzle-orm';
import { censusUnit } from '../../core/large';
import type { Resource, Row, Values } from '../../core/resource';
import type { Page } from '../../core/wire';
import { columnOf, literalNumber, postgresError, run } from '../database';
import { censusBy } from '../database/census';
import type { Context } from './context';
import { sourceOf } from './derived';
import type { Slice } from './filters';
import { rowSelection } from './selection';
import {
  badCursor,
  byKeyColumn,
  isPast,
  keyColumn,
  orderBy,
  type Place,
  type Sorting,
} from './sorting';

/**
 * A unit is the parent row that a large list's rows belong to, and a run is one unit's rows that share
 * a sort key. In the list's order, a run lies between the ids `head` and `tail`.
 */
function censusRuns(resource: Resource, census: SQL, sorting: Sorting): SQL {
  const { name, key, descending } = sorting;
  const unit = columnOf(resource, censusUnit(resource));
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
function unitsHolding(runs: SQL, sorting: Sorting, count: number, after?: Place): SQL {
  const byRun = byKeyColumn(sorting);
  const isAhead = (end: SQL): SQL => (after ? isPast(byRun, end, after) : sql`true`);
  const ahead = sql`
    select unit from (
      select unit, sum(ended) over (order by ${orderBy(byRun, sql`id`)}, ended rows unbounded preceding) - ended as passed
      from (
        select * from ${runs} where ${isAhead(sql`head`)} order by ${orderBy(byRun, sql`head`)} limit ${literalNumber(count)}
      ) as near,
      lateral (values (head, 0), (tail, counted)) as ends (id, ended)
    ) as walk
    where passed < ${count}`;
  // The census cannot say how much of a run lies past the cursor, so every run that it cuts is read.
  return after
    ? sql`${ahead} union select unit from ${runs}
        where ${isAhead(sql`tail`)} and ${isAhead(sql`head`)} is not true`
    : ahead;
}

/** PostgreSQL's class of errors for a value that does not fit its type. */
const BAD_VALUE = /^22/;

interface Wanted extends Slice {
  readonly scope: SQL | undefined;
  readonly sorting: Sorting;
  readonly after: Place | undefined;
}

interface Plan {
  readonly ids: SQL;
  readonly total: SQL;
  /** A subquery that `ids` and `total` share, under the name `found`. */
  readonly found?: SQL;
  readonly byCensus?: true;
}

const FOUND = sql`found`;

function meeting(source: SQL, ...conditions: (SQL | undefined)[]): SQL {
  return sql`${source} where ${and(...conditions) ?? sql`true`}`;
}

/** `rows` ends in a `where` clause. */
function pageIds(rows: SQL, { sorting, after, limit, offset }: Wanted, id: SQL = sql`id`): SQL {
  return sql`
    select id from ${rows} ${after && sql`and ${isPast(sorting, id, after)}`}
    order by ${orderBy(sorting, id)} limit ${literalNumber(limit)} offset ${literalNumber(offset)}`;
}

function choosePlan(resource: Resource, table: SQL, wanted: Wanted, ofOneHospital: boolean): Plan {
  const { scope, where, filtered, sorting, after, limit, offset } = wanted;
  const rows = meeting(table, scope, where);
  if (!resource.list.large) {
    return { ids: pageIds(rows, wanted), total: sql`select count(*) from ${rows}` };
  }
  const sorted = censusBy(resource, sorting.key ? [...filtered, sorting.name] : filtered);
  if (sorted) {
    const units = unitsHolding(FOUND, sorting, offset + limit, after);
    // A unit is in scope with all of its rows.
    const inUnits = sql`${columnOf(resource, censusUnit(resource))} = any(array(${units}))`;
    return {
      byCensus: true,
      found: censusRuns(resource, meeting(sorted, scope, where), sorting),
      // Adding 0 keeps the planner from walking the whole primary key instead.
      ids: pageIds(meeting(table, inUnits, where), wanted, sql`(id + 0)`),
      total: sql`select sum(counted) from ${FOUND}`,
    };
  }
  // Not for one hospital: finding its rows in an index of all rows slows as other hospitals grow.
  const counted = !ofOneHospital && censusBy(resource, filtered);
  if (counted) {
    const total = sql`select sum(counted) from ${meeting(counted, scope, where)}`;
    return { ids: pageIds(rows, wanted), total };
  }
  // The total needs every match anyway, so the page is taken from the same scan.
  return {
    found: sql`select id, ${keyColumn(sorting)} from ${rows}`,
    ids: pageIds(meeting(FOUND), { ...wanted, sorting: byKeyColumn(sorting) }),
    total: sql`select count(*) from ${FOUND}`,
  };
}

export async function readPage(
  { db, principal }: Context,
  resource: Resource,
  wanted: Wanted,
): Promise<Page<Place & { readonly row: Row }>> {
  const { sorting, after, limit, offset } = wanted;
  const ofOneHospital = Boolean(principal.viewer?.hospitalId);
  const source = sourceOf(resource, principal);
  const { ids, total, found, byCensus } = choosePlan(resource, source, wanted, ofOneHospital);
  const { columns, toRow } = rowSelection(resource, principal.edition);
  const id = columnOf(resource, 'id');
  // The outer join leaves a row for the total of an empty page. The redundant LIMIT makes PostgreSQL
  // sort first and look names up afterwards, so it can start to send rows sooner.
  const statement = sql`
    ${found && sql`with ${FOUND} as materialized (${found})`}
    select ${columns}, (${sorting.key ?? sql`null`})::text as "$key", (${total}) as "$total"
    from (select) as once left join ${source} on ${id} = any(array(${ids}))
    order by ${orderBy(sorting, id)} limit ${literalNumber(limit)}`;
  // One hospital's first page is the call that is made most.
  const keepPlan = byCensus && ofOneHospital && !after && offset === 0;
  const rows = await run<Values & { $key: string | null }>(
    db,
    statement,
    keepPlan ? 'pages' : undefined,
  ).catch((error: unknown) => {
    throw after && BAD_VALUE.test(postgresError(error)?.code ?? '') ? badCursor() : error;
  });
  return {
    list: rows
      .filter((selected) => selected.id !== null)
      .map((selected) => ({ row: toRow(selected), key: selected.$key, id: Number(selected.id) })),
    total: Number(rows[0]?.$total),
  };
}
