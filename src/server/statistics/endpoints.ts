import { PROGRAMME_CALLS, type Case } from '../../protocol/programme';
import { STATISTICS_CALLS as CALLS, type CountedCases } from '../../protocol/statistics';
import { diagnose } from '../../resources/diagnose';
import { withAddresses } from '../files/addresses';
import type { Call, Endpoint } from '../http/endpoint';
import { casesBehind } from './cases';
import { statistics, workload } from './figures';
import { modelProgress, quotaProgress, quotaStatistics } from './progress';

function reading(
  path: string,
  query: Endpoint['query'],
  handle: (call: Call) => Promise<unknown>,
): Endpoint {
  return { method: 'GET', path, query, handle };
}

async function cases(call: Call): Promise<CountedCases> {
  const page = await casesBehind(call, call.query);
  const list = page.list.map((row) => ({
    ...row,
    ...(withAddresses(call.files, diagnose, row) as Case),
  }));
  return { ...page, list };
}

export const statisticsEndpoints: readonly Endpoint[] = [
  reading(CALLS.statistics, 'any', (call) => statistics(call, call.query)),
  reading(CALLS.workload, 'any', (call) => workload(call, call.query)),
  reading(CALLS.quota, 'any', (call) => quotaStatistics(call, call.query)),
  reading(CALLS.cases, 'any', cases),
  reading(PROGRAMME_CALLS.modelProgress, ['ids'], (call) =>
    modelProgress(call, call.query.ids ?? ''),
  ),
  reading(PROGRAMME_CALLS.quotaProgress, ['ids'], (call) =>
    quotaProgress(call, call.query.ids ?? ''),
  ),
];
