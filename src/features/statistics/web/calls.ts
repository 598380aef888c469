// The statistics calls, as the pages and the dashboard make them. Their screens show any failure.
import { schoolYearOf, today } from '../../../config/calendar';
import { call } from '../../../dataProvider/client';
import type { Page } from '../../../engine/core/wire/answer';
import type { Query } from '../../../engine/core/wire/envelope';
import { model } from '../../../resources/model';
import type { Model } from '../../visits/calls';
import {
  STATISTICS_CALLS,
  type CasesQuery,
  type CountedCases,
  type QuotaQuery,
  type QuotaStatistics,
  type RegionLevel,
  type Statistics,
  type StatisticsQuery,
  type Workload,
  type WorkloadQuery,
} from '../calls';

function reader<Asked extends Query, Answer>(
  path: string,
): (query: Asked, signal: AbortSignal) => Promise<Answer> {
  return (query, signal) => call('GET', path, { query, signal, quiet: true });
}

export const readStatistics = reader<StatisticsQuery, Statistics>(STATISTICS_CALLS.statistics);
export const readWorkload = reader<WorkloadQuery, Workload>(STATISTICS_CALLS.workload);
export const readQuota = reader<QuotaQuery, QuotaStatistics>(STATISTICS_CALLS.quota);
export const readCases = reader<CasesQuery, CountedCases>(STATISTICS_CALLS.cases);

const readModels = reader<Query, Page<Model>>(`${model.api}/list`);

/** The latest school year to have begun that has such a model, or else the present one. */
export async function latestYear(
  models: { readonly modelTypeId: number; readonly yearType?: number; readonly ids?: number },
  signal: AbortSignal,
): Promise<number> {
  const present = schoolYearOf(today());
  const query = { ...models, yearTo: present, order: '-year', perPage: 1 };
  return (await readModels(query, signal)).list[0]?.year ?? present;
}

/** The level of the regions that lie directly in this one. No code is the whole country. */
export function levelIn(regionCode: string | undefined): RegionLevel {
  if (regionCode === undefined) {
    return 'province';
  }
  return regionCode.endsWith('0000') ? 'city' : 'district';
}
