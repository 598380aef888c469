// The cases behind a number.
import { and, sql } from 'drizzle-orm';
import { DEFAULT_PAGE_SIZE } from '@/config';
import { COUNT_NAMES } from '@/dental/counts';
import { masked } from '@/engine/core/sensitive';
import { columnIn, columnOf, hasId, idArray, tableOf } from '@/engine/server/database';
import { readableScope, readAll, type Context } from '@/engine/server/gateway';
import { PAGING, type Parameters } from '@/engine/server/gateway/filters';
import { caseColumn } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import type { CasesQuery, CountedCases } from '../calls';
import { AMOUNTS, CREDITED_CASES } from './counting';
import {
  creditsIn,
  FILTER,
  leavesOutPending,
  modelsIn,
  oneOf,
  parseQuery,
  summed,
  tallyIn,
} from './filter';
import { casesColumn, tally } from './tables';

export const CASES_QUERY = {
  ...FILTER,
  ...PAGING,
  count: oneOf(['指标', 'Count'], COUNT_NAMES, true),
};

type ModelTotal = {
  readonly id: number;
  /** Of the cases that now lie in the model. */
  readonly cases: number;
  readonly hidden: number;
  /** Of what is credited to the model. */
  readonly sum: number;
};

/** The cases that have rows of their own are taken out of the sums, and put back once each. */
async function totalsByModel(context: Context, query: CasesQuery): Promise<ModelTotal[]> {
  const { count } = query;
  const [cases, sum] = [summed(count, query, casesColumn(count)), summed(count, query)];
  const apart = tallyIn(context, query, { cases: true }, sql`${columnIn(tally, count)} > 0`);
  const inScope = readableScope(caseResource, context.principal) ?? sql`true`;
  const { rows } = await context.db.execute<ModelTotal>(sql`
    select id, sum(cases)::integer as cases, sum(hidden)::integer as hidden, sum(sum)::integer as sum
    from (
      select ${tally.modelId} as id, ${cases} as cases, 0 as hidden, ${sum} as sum
      from ${tallyIn(context, query)} group by 1
      union all
      select ${tally.modelId}, -${cases}, 0, 0 from ${apart} group by 1
      union all
      select ${caseColumn('modelId')}, (${inScope})::integer, 1 - (${inScope})::integer, 0
      from ${tableOf(caseResource)}
      where ${caseColumn('id')} in (select ${tally.caseId} from ${apart} group by 1 having ${sum} > 0)
    ) as parts group by 1 order by 1`);
  return rows;
}

/** The few models that hold a page's cases, and how many of their cases come before the page. */
function modelsOnPage(
  totals: readonly ModelTotal[],
  offset: number,
  limit: number,
): { modelIds: number[]; skipped: number } {
  const modelIds: number[] = [];
  let skipped = offset;
  let end = 0;
  for (const { id, cases } of totals) {
    end += cases;
    if (end <= offset) {
      skipped -= cases;
    } else if (cases > 0 && end - cases < offset + limit) {
      modelIds.push(id);
    }
  }
  return { modelIds, skipped };
}

/** By model, then in roster order. Only the cases of the models on the page are read. */
export async function casesBehind(context: Context, parameters: Parameters): Promise<CountedCases> {
  const query = parseQuery<CasesQuery>(CASES_QUERY, parameters);
  const { page = 1, perPage = DEFAULT_PAGE_SIZE } = query;
  const amount = sql.raw(AMOUNTS[query.count]);
  const totals = await totalsByModel(context, query);
  const { modelIds, skipped } = modelsOnPage(totals, (page - 1) * perPage, perPage);
  const counts = and(
    sql`this.model_id = any(${idArray(modelIds)})`,
    sql`${amount} > 0`,
    modelsIn(context, query),
    creditsIn(query, sql`credit.doctor_id`, sql`credit.day`),
    leavesOutPending(query, query.count) ? sql`not credit.pending` : undefined,
  );
  const { rows } = await context.db.execute<{ id: number; counted: number }>(sql`
    select this.id, sum(${amount})::integer as counted
    from ${CREDITED_CASES} join ${tableOf(model)} on ${columnOf(model, 'id')} = credit.model_id
    where ${counts} group by this.id
    order by this.model_id, this.id limit ${perPage} offset ${skipped}`);
  const counted = new Map(rows.map((row) => [row.id, row.counted]));
  const cases = await readAll(context, caseResource, hasId(caseResource, [...counted.keys()]));
  return {
    list: cases
      .toSorted((one, other) => one.modelId - other.modelId || one.id - other.id)
      .map((row) => ({ ...masked(caseResource, row), counted: counted.get(row.id) ?? 0 })),
    total: totals.reduce((total, each) => total + each.cases, 0),
    elsewhere: totals.reduce((total, each) => total + each.hidden, 0),
    sum: totals.reduce((sum, each) => sum + each.sum, 0),
  };
}
