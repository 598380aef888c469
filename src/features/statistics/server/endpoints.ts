import { withAddresses } from '../../../engine/server/files/addresses';
import { demand, record, WHOLE_LIST } from '../../../engine/server/gateway';
import { reading, type Call, type Endpoint } from '../../../engine/server/http/endpoint';
import { refuseUnknown } from '../../../engine/server/refusal';
import { caseResource } from '../../../resources/case';
import { model } from '../../../resources/model';
import { STATISTICS } from '../../../resources/operationLog';
import { PROGRAMME_CALLS } from '../../visits/calls';
import { STATISTICS_CALLS as CALLS, type CountedCases } from '../calls';
import { casesBehind } from './casesBehind';
import { statistics, workload } from './figures';
import { modelProgress, quotaProgress } from './progress';
import { quotaStatistics } from './quotas';

async function cases(call: Call): Promise<CountedCases> {
  const page = await casesBehind(call, call.query);
  return { ...page, list: page.list.map((row) => withAddresses(call.files, caseResource, row)) };
}

async function logExport(call: Call): Promise<void> {
  demand(call, 'read', model);
  refuseUnknown(call.body, []);
  await record(call, STATISTICS, 'export', [WHOLE_LIST]);
}

export const statisticsEndpoints: readonly Endpoint[] = [
  reading(CALLS.statistics, (call) => statistics(call, call.query), 'any'),
  reading(CALLS.workload, (call) => workload(call, call.query), 'any'),
  reading(CALLS.quota, (call) => quotaStatistics(call, call.query), 'any'),
  reading(CALLS.cases, cases, 'any'),
  { method: 'POST', path: CALLS.export, handle: logExport },
  reading(PROGRAMME_CALLS.modelProgress, (call) => modelProgress(call, call.query.ids ?? ''), [
    'ids',
  ]),
  reading(PROGRAMME_CALLS.quotaProgress, (call) => quotaProgress(call, call.query.ids ?? ''), [
    'ids',
  ]),
];
