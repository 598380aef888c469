// The cases behind a number.
import { and, sql } from 'drizzle-orm';
import { DEFAULT_PAGE_SIZE } from '@/config';
import { COUNT_NAMES } from '@/dental/counts';
import { masked } from '@/engine/core/sensitive';
import { hasId, idArray } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import { PAGING, type Parameters } from '@/engine/server/gateway/filters';
import { caseResource } from '@/resources/case';
import type { CasesQuery, CountedCases } from '../calls';
import { CASES, DEFINITIONS } from './counting';
import { creditsIn, FILTER, leavesOutPending, oneOf, parseQuery, summed, tallyIn } from './filter';
import { casesColumn, tally } from './tables';

const QUERY = { ...FILTER, ...PAGING, count: oneOf(['指标', 'Count'], COUNT_NAMES, true) };

type ModelTotal = { readonly id: number; readonly cases: number; readonly sum: number };

async function totalsByModel(context: Context, query: CasesQuery): Promise<ModelTotal[]> {
  const { count } = query;
  const { rows } = await context.db.execute<ModelTotal>(sql`
    select ${tally.modelId} as id, ${summed(count, query, casesColumn(count))} as cases, ${summed(count, query)} as sum
    from ${tallyIn(context, query)} group by 1 order by 1`);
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
  const query = parseQuery<CasesQuery>(QUERY, parameters);
  const { page = 1, perPage = DEFAULT_PAGE_SIZE } = query;
  const { credit, amount } = DEFINITIONS[query.count];
  const totals = await totalsByModel(context, query);
  const { modelIds, skipped } = modelsOnPage(totals, (page - 1) * perPage, perPage);
  const counts = and(
    sql`this.model_id = any(${idArray(modelIds)})`,
    sql.raw(`${amount} > 0`),
    creditsIn(query, sql.raw(credit.doctor), sql.raw(credit.day)),
    leavesOutPending(query, query.count) ? sql.raw(`not ${credit.pending}`) : undefined,
  );
  const { rows } = await context.db.execute<{ id: number; counted: number }>(sql`
    select this.id, ${sql.raw(amount)} as counted from ${CASES} where ${counts}
    order by this.model_id, this.id limit ${perPage} offset ${skipped}`);
  const counted = new Map(rows.map((row) => [row.id, row.counted]));
  const cases = await readAll(context, caseResource, hasId(caseResource, [...counted.keys()]));
  return {
    list: cases
      .toSorted((one, other) => one.modelId - other.modelId || one.id - other.id)
      .map((row) => ({ ...masked(caseResource, row), counted: counted.get(row.id) ?? 0 })),
    total: totals.reduce((total, each) => total + each.cases, 0),
    sum: totals.reduce((sum, each) => sum + each.sum, 0),
  };
}
