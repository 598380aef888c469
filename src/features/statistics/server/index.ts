import { settingOr } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { withAddresses } from '@/engine/server/files/addresses';
import { demand, record, WHOLE_LIST } from '@/engine/server/gateway';
import { readEndpoint, type Call } from '@/engine/server/http/endpoint';
import { refuseUnknown } from '@/engine/server/refusal';
import { VISIT_CALLS } from '@/features/visits/calls';
import { caseResource, childFields } from '@/resources/case';
import { model } from '@/resources/model';
import { STATISTICS } from '@/resources/operationLog';
import { STATISTICS_CALLS as CALLS, type CountedCases } from '../calls';
import { casesBehind } from './casesBehind';
import { statistics, workload } from './figures';
import { modelProgress } from './progress';
import { quotaProgress, quotaStatistics } from './quotas';
import { keepingSealedBefore } from './resealing';
import { tally } from './tables';
import { keepingTally, recount, TALLY_VERSION } from './tally';
import { revokedWallLinks, wallEndpoints, wallLinkBehaviour } from './wallLinks';

export { hasAny } from './filter';
export {
  awaitedRevisits,
  countedModels,
  type AwaitedRevisit,
  type CountedModel,
  rosterCounts,
} from './progress';
export { quotasDone, type QuotaDone } from './quotas';
export { keepingTally } from './tally';

async function cases(call: Call): Promise<CountedCases> {
  const page = await casesBehind(call, call.query);
  return { ...page, list: page.list.map((row) => withAddresses(call.files, caseResource, row)) };
}

async function logExport(call: Call): Promise<void> {
  demand(call, 'read', model);
  refuseUnknown(call.body, []);
  await record(call, STATISTICS, 'export', [WHOLE_LIST]);
}

/** No figure depends on these fields of a case. */
const UNCOUNTED = new Set([...Object.keys(childFields), 'followUp', 'consentDate', 'note']);

export const statisticsServer: ServerFeature = {
  behaviours: {
    diagnose: {
      aroundWrite: ({ db }, ids, write, changed) =>
        changed?.every((name) => UNCOUNTED.has(name))
          ? write()
          : keepingSealedBefore(db, ids, () => keepingTally(db, ids, write)),
    },
    wallLink: wallLinkBehaviour,
  },
  endpoints: [
    ...wallEndpoints,
    readEndpoint(CALLS.statistics, (call) => statistics(call, call.query), 'any'),
    readEndpoint(CALLS.workload, (call) => workload(call, call.query), 'any'),
    readEndpoint(CALLS.quota, (call) => quotaStatistics(call, call.query), 'any'),
    readEndpoint(CALLS.cases, cases, 'any'),
    { method: 'POST', path: CALLS.export, handle: logExport },
    readEndpoint(VISIT_CALLS.modelProgress, modelProgress, ['ids']),
    readEndpoint(CALLS.quotaProgress, quotaProgress, ['ids']),
  ],
  tables: [tally],
  decisions: [revokedWallLinks],
  // Counts all cases afresh unless the setting says that the tally has the present definitions. A
  // migration that changes cases deletes the setting.
  setUp: (system) =>
    settingOr(system.db, `tally ${TALLY_VERSION}`, async () => {
      await recount(system.db);
      return 'counted';
    }),
};
