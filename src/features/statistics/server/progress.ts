// How far models and quotas have come.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { MAX_PAGE_SIZE } from '../../../config/constants';
import { countsFrom, doneTowardQuota, type Counts } from '../../../dental/counts';
import type { Database } from '../../../engine/server/database/connection';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import { list, type Context } from '../../../engine/server/gateway';
import { model } from '../../../resources/model';
import { quota } from '../../../resources/quota';
import { PROGRESS_COUNTS, type ModelProgress, type QuotaProgress } from '../../visits/calls';
import { countsByModel, NO_COUNTS, OF_MODELS, summed } from './sums';
import { tally } from './tables';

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
  return (await list(context, resource, { ids, perPage: String(MAX_PAGE_SIZE) })).list.map(
    ({ id }) => id,
  );
}

export async function modelProgress(context: Context, asked: string): Promise<ModelProgress[]> {
  const ids = await idsInScope(context, model, asked);
  const counts = await countsByModel(context.db, hasId(model, ids));
  return ids.map((id) => {
    const all = counts.get(id) ?? NO_COUNTS;
    const shown = Object.fromEntries(PROGRESS_COUNTS.map((name) => [name, all[name]]));
    return { id, ...shown } as ModelProgress;
  });
}

export async function quotaProgress(context: Context, asked: string): Promise<QuotaProgress[]> {
  const ids = await idsInScope(context, quota, asked);
  const counts = await countsByQuota(context.db, hasId(quota, ids));
  return ids.map((id) => ({ id, done: doneTowardQuota(counts.get(id) ?? NO_COUNTS) }));
}
