// Adds the tally up.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { countsFrom, type CountName, type Counts } from '../../../dental/counts';
import type { Database } from '../../../engine/server/database/connection';
import { columnIn, columnOf, tableOf } from '../../../engine/server/database/tables';
import type { Context } from '../../../engine/server/gateway';
import { model } from '../../../resources/model';
import { creditsIn, leavesOutPending, modelsIn, PLACES, type Filter } from './filter';
import { grainOf, tally, type Detail } from './tables';

export const NO_COUNTS: Counts = countsFrom(() => 0);

/** The rows that are each a whole model's. */
export const OF_MODELS: SQL = eq(tally.grain, grainOf({}));

/** A FROM clause and its WHERE: the tally's rows that the filter picks and the caller may see. */
export function tallyIn(context: Context, filter: Filter, detail: Detail = {}, also?: SQL): SQL {
  const { modelTypeId, yearType, doctorId, dateFrom, dateTo } = filter;
  const grain = grainOf({
    doctor: detail.doctor || doctorId !== undefined,
    day: detail.day || (dateFrom ?? dateTo) !== undefined,
  });
  const picked = and(
    eq(tally.grain, grain),
    modelTypeId ? eq(tally.modelTypeId, modelTypeId) : undefined,
    yearType ? eq(tally.yearType, yearType) : undefined,
    modelsIn(context, filter),
    creditsIn(filter, sql`${tally.doctorId}`, sql`${tally.day}`),
    also,
  );
  return sql`${tally} join ${tableOf(model)} on ${columnOf(model, 'id')} = ${tally.modelId} ${PLACES}
    where ${picked ?? sql`true`}`;
}

/** `column` is the count's own, or another that goes with it. */
export function summed(name: CountName, filter: Filter = {}, column: string = name): SQL<number> {
  const approved = leavesOutPending(filter, name)
    ? sql`filter (where not ${tally.pending})`
    : sql``;
  return sql`coalesce(sum(${columnIn(tally, column)}) ${approved}, 0)::integer`;
}

/** For each model that meets the condition and has any case. The caller sees to the scope. */
export async function countsByModel(db: Database, where?: SQL): Promise<Map<number, Counts>> {
  const rows = await db
    .select({ id: tally.modelId, ...countsFrom((name) => summed(name)) })
    .from(tally)
    .innerJoin(tableOf(model), sql`${columnOf(model, 'id')} = ${tally.modelId}`)
    .where(and(OF_MODELS, where))
    .groupBy(tally.modelId);
  return new Map(rows.map(({ id, ...counts }) => [id, counts]));
}

/** The models in which a count is more than zero. */
export function hasAny(name: CountName): SQL {
  return sql`${columnOf(model, 'id')} in (select ${tally.modelId} from ${tally} where ${OF_MODELS} and ${columnIn(tally, name)} > 0)`;
}
