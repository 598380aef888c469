// All that the wall shows, in one answer.
import { and, lte, max } from 'drizzle-orm';
import { isDistrict, pick, schoolYearOf, today } from '@/config';
import { Round } from '@/dental/form';
import type { Query } from '@/engine/core/wire';
import { columnOf, tableOf } from '@/engine/server/database';
import { readAll, unrestricted, type Context } from '@/engine/server/gateway';
import type { Parameters } from '@/engine/server/gateway/filters';
import { orderSql } from '@/engine/server/gateway/sorting';
import { areaMerges, areaNames } from '@/features/organisation/server';
import { toTypeOption, yearsInUse } from '@/features/visits/server';
import { model, year as yearField } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import {
  levelBelow,
  type QuotaStatistics,
  type Statistics,
  type WallChoices,
  type WallFigures,
  type WallQuery,
} from '../calls';
import { statistics, workload } from './figures';
import { FILTER, modelsIn, parseQuery } from './filter';
import { quotaStatistics } from './quotas';

export async function wallChoices(
  context: Context,
  territory: string | null,
): Promise<WallChoices> {
  const order = orderSql(modelType, context.principal.edition, undefined);
  const types = await readAll(unrestricted(context), modelType, undefined, order);
  return { modelTypes: types.map(toTypeOption), years: await yearsInUse(context), territory };
}

export const WALL_QUERY = pick(FILTER, 'modelTypeId', 'year', 'regionCode');

export function parseWallQuery(parameters: Parameters): WallQuery {
  return parseQuery(WALL_QUERY, parameters);
}

/** The latest school year, up to the present one, that has a model of the type. */
async function latestYear(context: Context, modelTypeId: number): Promise<number> {
  const [year, present] = [columnOf(model, 'year'), schoolYearOf(today())];
  const [found] = await context.db
    .select({ latest: max(year) })
    .from(tableOf(model))
    .where(and(modelsIn(context, { modelTypeId }), lte(year, present)));
  return Number(found?.latest ?? present);
}

/**
 * A region's line holds all the work done there. So regions are ranked only if every quota falls in
 * one and their work is all toward those quotas: otherwise they would seem to be exceeded.
 */
export function rankedQuotas(
  byHospital: QuotaStatistics,
  byRegion: QuotaStatistics | undefined,
): QuotaStatistics {
  const { sum } = byHospital;
  const ranked = byRegion?.list.reduce((all, { quota, done }) => all + (quota > 0 ? done : 0), 0);
  return byRegion && ranked === sum.done && !byRegion.list.some(({ quotaOnly }) => quotaOnly)
    ? { ...byRegion, sum }
    : byHospital;
}

export async function wallFigures(context: Context, query: WallQuery): Promise<WallFigures> {
  const { modelTypeId, regionCode } = query;
  const year = query.year ?? (await latestYear(context, modelTypeId));
  const asked = (more: Query = {}): Parameters =>
    Object.fromEntries(
      Object.entries({ modelTypeId, year, regionCode, ...more }).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, String(value)]],
      ),
    );
  const rounds = (more: Query): Promise<Statistics[]> =>
    Promise.all(
      Object.values(Round).map((yearType) => statistics(context, asked({ ...more, yearType }))),
    );
  const level = levelBelow(regionCode);
  const placeKind = isDistrict(regionCode) ? 'school' : 'region';
  const [places, present, previous, byHospital, byRegion, work] = await Promise.all([
    rounds({ by: placeKind, level }),
    rounds({ by: 'month' }),
    year > (yearField.min ?? 0) ? rounds({ by: 'month', year: year - 1 }) : [],
    quotaStatistics(context, asked()),
    placeKind === 'region' ? quotaStatistics(context, asked({ level })) : undefined,
    workload(context, asked({ perPage: 1 })),
  ]);
  return {
    year,
    regionNames: areaNames(regionCode),
    merges: areaMerges(),
    present,
    previous,
    places,
    placeKind,
    quotas: rankedQuotas(byHospital, byRegion),
    hospitals: work.total,
    schools: work.sum.schools,
  };
}
