// The statistics calls. They show no toast on failure, since the screens show the error in place.
import { schoolYearOf, today } from '@/config';
import { call } from '@/dataProvider/client';
import { CALLS, type Page, type Query } from '@/engine/core/wire';
import type { Model } from '@/features/visits/calls';
import { model } from '@/resources/model';
import {
  STATISTICS_CALLS,
  type CasesQuery,
  type CountedCases,
  type QuotaQuery,
  type QuotaStatistics,
  type Statistics,
  type StatisticsQuery,
  type Workload,
  type WorkloadQuery,
} from '../calls';

function reader<Sent extends Query, Answer>(
  path: string,
): (query: Sent, signal: AbortSignal) => Promise<Answer> {
  return (query, signal) => call('GET', path, { query, signal, quiet: true });
}

export const readStatistics = reader<StatisticsQuery, Statistics>(STATISTICS_CALLS.statistics);
export const readWorkload = reader<WorkloadQuery, Workload>(STATISTICS_CALLS.workload);
export const readQuota = reader<QuotaQuery, QuotaStatistics>(STATISTICS_CALLS.quota);
export const readCases = reader<CasesQuery, CountedCases>(STATISTICS_CALLS.cases);

/** By code: a region, those above it and those directly under it. */
export const readRegionNames = reader<{ regionCode?: string }, Record<string, string>>(
  CALLS.areaNames,
);

const readModels = reader<Query, Page<Model>>(`${model.api}/list`);

/** The latest school year, up to the present one, that has a matching model. Else the present one. */
export async function latestYear(
  models: { readonly modelTypeId: number; readonly yearType?: number; readonly ids?: number },
  signal: AbortSignal,
): Promise<number> {
  const present = schoolYearOf(today());
  const query = { ...models, yearTo: present, order: '-year', perPage: 1 };
  return (await readModels(query, signal)).list[0]?.year ?? present;
}
