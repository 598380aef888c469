// Quotas against the work done, by hospital or by region.
import { and, eq, sql } from 'drizzle-orm';
import { idsOf } from '../../../config/collections';
import { doneTowardQuota } from '../../../dental/counts';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import { demand, readableScope, type Context } from '../../../engine/server/gateway';
import type { Parameters } from '../../../engine/server/gateway/filters';
import { inRegion } from '../../../engine/server/gateway/scope';
import { titleSql } from '../../../engine/server/gateway/selection';
import { hospital } from '../../../resources/hospital';
import { quota } from '../../../resources/quota';
import type { Group, QuotaFigures, QuotaQuery, QuotaStatistics } from '../calls';
import { placeNote, regionGroup } from './figures';
import { FILTER, LEVEL, NO_COUNTS, parseQuery } from './filter';
import { countsByQuota } from './progress';

const { modelTypeId, regionCode, hospitalId } = FILTER;
const QUERY = { modelTypeId, regionCode, hospitalId, year: quota.fields.year, level: LEVEL };

function sumFigures(rows: readonly (QuotaFigures | undefined)[]): QuotaFigures {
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
      id: sql<number>`${columnOf(quota, 'id')}`,
      amount: sql<number>`${columnOf(quota, 'amount')}`,
      ownerId: sql<number>`${columnOf(hospital, 'id')}`,
      name: titleSql(hospital, principal.edition),
      region: sql<string>`${columnOf(hospital, 'regionCode')}`,
    })
    .from(tableOf(quota))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), columnOf(quota, 'hospitalId')))
    .where(
      and(
        readableScope(quota, principal),
        eq(columnOf(quota, 'modelTypeId'), query.modelTypeId),
        eq(columnOf(quota, 'year'), query.year),
        query.hospitalId ? hasId(hospital, [query.hospitalId]) : undefined,
        inRegion(columnOf(hospital, 'regionCode'), query.regionCode ?? null),
      ),
    )
    .orderBy(columnOf(hospital, 'id'));
  const counted = await countsByQuota(db, hasId(quota, idsOf(quotas)));
  const rows = new Map<Group['id'], Group & QuotaFigures>();
  for (const { id, amount, ownerId, name, region } of quotas) {
    const counts = counted.get(id) ?? NO_COUNTS;
    const group = query.level
      ? regionGroup(region, query.level)
      : { id: ownerId, name, note: placeNote(region) };
    const figures = {
      quota: amount,
      done: doneTowardQuota(counts),
      applications: counts.fluorideChildren,
    };
    rows.set(group.id, { ...group, ...sumFigures([figures, rows.get(group.id)]) });
  }
  return { list: [...rows.values()], total: rows.size, sum: sumFigures([...rows.values()]) };
}
