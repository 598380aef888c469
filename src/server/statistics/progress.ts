// How far models and quotas have come.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { countsFrom, doneTowardQuota, type Counts } from '../../dental/counts';
import type { ModelProgress, QuotaProgress } from '../../protocol/programme';
import type { Group, QuotaFigures, QuotaQuery, QuotaStatistics } from '../../protocol/statistics';
import { hospital } from '../../resources/hospital';
import { model } from '../../resources/model';
import { quota } from '../../resources/quota';
import type { Database } from '../database/connection';
import { tally } from '../database/system/tally';
import { columnOf, hasId, tableOf } from '../database/tables';
import { demand, list, scopeOf, type Context } from '../gateway';
import type { Parameters } from '../gateway/listQuery';
import { inRegion } from '../gateway/scope';
import { titleOf } from '../gateway/selection';
import { FILTER, LEVEL, parseQuery } from './filter';
import { placeNote, regionGroup } from './groups';
import { countsByModel, NO_COUNTS, OF_MODELS, summed } from './sums';

/** The counts of both rounds, for each quota that meets the condition and has any work. */
export async function countsByQuota(db: Database, where?: SQL): Promise<Map<number, Counts>> {
  const keys = ['hospitalId', 'edition', 'modelTypeId', 'year'];
  const id = sql<number>`${columnOf(quota, 'id')}`;
  const rows = await db
    .select({ id, ...countsFrom((name) => summed(name)) })
    .from(tableOf(quota))
    .innerJoin(
      tableOf(model),
      and(...keys.map((key) => eq(columnOf(model, key), columnOf(quota, key)))),
    )
    .innerJoin(tally, eq(tally.modelId, columnOf(model, 'id')))
    .where(and(OF_MODELS, where))
    .groupBy(id);
  return new Map(rows.map(({ id: quotaId, ...counts }) => [quotaId, counts]));
}

async function idsInScope(
  context: Context,
  resource: typeof model | typeof quota,
  ids: string,
): Promise<number[]> {
  return (await list(context, resource, { ids, perPage: '500' })).list.map(({ id }) => id);
}

export async function modelProgress(context: Context, asked: string): Promise<ModelProgress[]> {
  const ids = await idsInScope(context, model, asked);
  const counts = await countsByModel(context.db, hasId(model, ids));
  return ids.map((id) => {
    const {
      enrolled,
      examined,
      awaitingTreatment,
      toReview,
      rejected,
      sealedTeeth,
      fluorideChildren,
    } = counts.get(id) ?? NO_COUNTS;
    return {
      id,
      enrolled,
      examined,
      awaitingTreatment,
      toReview,
      rejected,
      sealedTeeth,
      fluorideChildren,
    };
  });
}

export async function quotaProgress(context: Context, asked: string): Promise<QuotaProgress[]> {
  const ids = await idsInScope(context, quota, asked);
  const counts = await countsByQuota(context.db, hasId(quota, ids));
  return ids.map((id) => ({ id, done: doneTowardQuota(counts.get(id) ?? NO_COUNTS) }));
}

const { modelTypeId, regionCode, hospitalId } = FILTER;
const QUERY = { modelTypeId, regionCode, hospitalId, year: quota.fields.year, level: LEVEL };

function added(rows: readonly (QuotaFigures | undefined)[]): QuotaFigures {
  const total = (figure: keyof QuotaFigures): number =>
    rows.reduce((sum, row) => sum + (row?.[figure] ?? 0), 0);
  return { quota: total('quota'), done: total('done'), applications: total('applications') };
}

export async function quotaStatistics(
  context: Context,
  parameters: Parameters,
): Promise<QuotaStatistics> {
  const { db, principal } = context;
  demand(context, 'read', quota);
  const query = parseQuery<QuotaQuery>(QUERY, parameters);
  const quotas = await db
    .select({
      quotaId: sql<number>`${columnOf(quota, 'id')}`,
      amount: sql<number>`${columnOf(quota, 'amount')}`,
      id: sql<number>`${columnOf(hospital, 'id')}`,
      name: titleOf(hospital, principal.edition),
      region: sql<string>`${columnOf(hospital, 'regionCode')}`,
    })
    .from(tableOf(quota))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), columnOf(quota, 'hospitalId')))
    .where(
      and(
        scopeOf(quota, principal),
        eq(columnOf(quota, 'modelTypeId'), query.modelTypeId),
        eq(columnOf(quota, 'year'), query.year),
        query.hospitalId ? hasId(hospital, [query.hospitalId]) : undefined,
        inRegion(columnOf(hospital, 'regionCode'), query.regionCode ?? null),
      ),
    )
    .orderBy(columnOf(hospital, 'id'));
  const counted = await countsByQuota(
    db,
    hasId(
      quota,
      quotas.map(({ quotaId }) => quotaId),
    ),
  );
  const rows = new Map<Group['id'], Group & QuotaFigures>();
  for (const { quotaId, amount, id, name, region } of quotas) {
    const counts = counted.get(quotaId) ?? NO_COUNTS;
    const group = query.level
      ? regionGroup(region, query.level)
      : { id, name, note: placeNote(region) };
    const own = {
      quota: amount,
      done: doneTowardQuota(counts),
      applications: counts.fluorideChildren,
    };
    rows.set(group.id, { ...group, ...added([own, rows.get(group.id)]) });
  }
  return { list: [...rows.values()], total: rows.size, sum: added([...rows.values()]) };
}
