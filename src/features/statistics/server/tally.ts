// Keeps the tally equal to a recount of the cases, in the transaction of each write.
import { sql, type SQL } from 'drizzle-orm';
import { COUNT_NAMES } from '@/dental/counts';
import {
  idArray,
  literalNumber,
  runFor,
  snakeCase,
  tableOf,
  type Database,
} from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import { ALIKE_IN, AMOUNTS, CREDITED_CASES } from './counting';
import { CASE_GRAIN, casesColumn, TALLIED, tally } from './tables';

/** Raise it when a definition changes, and every site recounts at its next start. */
export const TALLY_VERSION = 3;

const KEY = sql.raw('model_id, model_type_id, year_type, doctor_id, day, pending, case_id');
const COLUMNS = TALLIED.map(snakeCase);

function eachColumn(write: (column: string) => string, separator: string = ', '): SQL {
  return sql.raw(COLUMNS.map(write).join(separator));
}

const columns = eachColumn((column) => column);

/** By column: what a case adds to it under one of its credits. */
const shares = new Map(
  COUNT_NAMES.flatMap((name) => [
    [snakeCase(casesColumn(name)), `least(${AMOUNTS[name]}, 1)`],
    [snakeCase(name), AMOUNTS[name]],
  ]),
);

/** Rows in the tally's shape, at its finest grain, for the cases that meet the condition. */
function tallyRows(cases: SQL, alike?: SQL): SQL {
  const times = alike ? ' * case when credit.apart then 1 else cardinality(alike.ids) end' : '';
  const each = sql`join (${alike}) as alike on alike.id = this.id
    left join unnest(case when credit.apart then alike.ids end) as one (id) on true`;
  return sql`
    select credit.model_id, this.model_type_id, this.year_type, credit.doctor_id, credit.day, credit.pending,
      ${sql.raw(alike ? 'one.id' : 'case when credit.apart then this.id end')} as case_id,
      ${eachColumn((column) => `sum(${shares.get(column)}${times}) as ${column}`)}
    from ${CREDITED_CASES} ${alike && each}
    where ${cases}
    group by 1, 2, 3, 4, 5, 6, 7`;
}

/** Inserts the sums of such rows at every grain. Key order keeps two writes from deadlocking. */
function insertAtEveryGrain(rows: SQL): SQL {
  return sql`
    insert into ${tally} (grain, ${KEY}, ${columns})
    select case when case_id is null then grouping(doctor_id, day) else ${literalNumber(CASE_GRAIN)} end as grain,
      ${KEY}, ${eachColumn((column) => `sum(${column})`)}
    from (${rows}) as share
    group by model_id, model_type_id, year_type, pending,
      grouping sets (cube(doctor_id, day), (doctor_id, day, case_id))
    having (grouping(case_id) = 1 or case_id is not null)
      and (${eachColumn((column) => `sum(${column}) <> 0`, ' or ')})
    order by ${KEY}, grain`;
}

/** The cases and their revisits, since a revisit's credit depends on its first visit. */
function withRevisits(ids: readonly number[]): SQL {
  const given = idArray(ids);
  return sql`this.id = any(${given} || array(select id from ${tableOf(caseResource)} where first_case_id = any(${given})))`;
}

/** Most of a school's cases are like others in all that is counted, so one of each kind stands for its `ids`. */
function tallyRowsOf(ids: readonly number[]): SQL {
  if (ids.length === 1) {
    return tallyRows(withRevisits(ids));
  }
  const alike = sql`
    select min(this.id) as id, array_agg(this.id) as ids from ${tableOf(caseResource)} as this
    where ${withRevisits(ids)}
    group by ${ALIKE_IN}`;
  return tallyRows(sql`true`, alike);
}

/**
 * With this lock a first visit and its revisit never change at once, so neither is counted from a
 * stale copy of the other.
 */
async function lockFirstVisits(db: Database, ids: readonly number[]): Promise<void> {
  await runFor(
    db,
    ids,
    sql`
    select from ${tableOf(caseResource)}
    where id in (select first_case_id from ${tableOf(caseResource)} where id = any(${idArray(ids)}))
    order by id for no key update`,
  );
}

async function sharesAsJson(db: Database, ids: readonly number[]): Promise<string> {
  await lockFirstVisits(db, ids);
  const rows = await runFor<{ json: string | null }>(
    db,
    ids,
    sql`select json_agg(share)::text as json from (${tallyRowsOf(ids)}) as share`,
  );
  return rows[0]?.json ?? '[]';
}

async function addDifference(db: Database, ids: readonly number[], before: string): Promise<void> {
  const isEmpty = eachColumn((column) => `${column} = 0`, ' and ');
  const difference = sql`
    (${tallyRowsOf(ids)})
    union all
    select ${KEY}, ${eachColumn((column) => `-${column}`)} from json_populate_recordset(null::${tally}, ${before})`;
  const rows = await runFor<{ model_id: number; empty: boolean }>(
    db,
    ids,
    sql`
    ${insertAtEveryGrain(difference)}
    on conflict on constraint tally_key do update
    set ${eachColumn((column) => `${column} = tally.${column} + excluded.${column}`)}
    returning model_id, ${isEmpty} as empty`,
  );
  const emptied = rows.flatMap((row) => (row.empty ? row.model_id : []));
  if (emptied.length > 0) {
    await db.execute(
      sql`delete from ${tally} where model_id = any(${idArray(emptied)}) and ${isEmpty}`,
    );
  }
}

/** Runs a write of the locked cases `ids`, and adds the difference it makes to the tally. */
export async function keepingTally(
  db: Database,
  ids: readonly number[],
  write: () => Promise<number[]>,
): Promise<number[]> {
  const before = ids.length > 0 ? await sharesAsJson(db, ids) : '[]';
  const added = await write();
  await addDifference(db, [...ids, ...added], before);
  return added;
}

/** Builds the tally afresh. Saves wait until the transaction ends. */
export async function recount(transaction: Database): Promise<void> {
  await transaction.execute(sql`lock table ${tableOf(caseResource)} in exclusive mode`);
  await transaction.execute(sql`truncate ${tally}`);
  await transaction.execute(insertAtEveryGrain(tallyRows(sql`true`)));
  await transaction.execute(sql`analyze ${tally}`);
}
