import { described, ID, IDS, listOf, NOTHING, shape } from '@/engine/core/openapi/schemas';
import { settingOr } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { withAddresses } from '@/engine/server/files/addresses';
import { record, WHOLE_LIST } from '@/engine/server/gateway';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { refuseUnknown } from '@/engine/server/refusal';
import { VISIT_CALLS, type ModelProgress } from '@/features/visits/calls';
import { caseResource, childFields } from '@/resources/case';
import { model } from '@/resources/model';
import { STATISTICS } from '@/resources/operationLog';
import { quota } from '@/resources/quota';
import {
  NONE,
  STATISTICS_CALLS as CALLS,
  type CountedCases,
  type QuotaProgress,
  type QuotaStatistics,
  type Statistics,
  type Workload,
} from '../calls';
import { CASES_QUERY, casesBehind } from './casesBehind';
import { statistics, STATISTICS_QUERY, workload, WORKLOAD_QUERY } from './figures';
import { modelProgress } from './progress';
import { QUOTA_QUERY, quotaProgress, quotaStatistics } from './quotas';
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
  refuseUnknown(call.body, []);
  await record(call, STATISTICS, 'export', [WHOLE_LIST]);
}

const ID_OR_NONE = described({ anyOf: [ID, { const: NONE }] }, '`none` picks the work with none');
const OR_NONE = { schoolId: ID_OR_NONE, doctorId: ID_OR_NONE };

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
    endpoint({
      path: CALLS.statistics,
      summary: ['分组统计', 'Every count, by model, hospital, doctor, school, region or month'],
      access: { right: 'read', of: model },
      query: { ...STATISTICS_QUERY, ...OR_NONE },
      answer: shape<Statistics>('Statistics'),
      handle: (call) => statistics(call, call.query),
    }),
    endpoint({
      path: CALLS.workload,
      summary: ['工作量', 'Work, by hospital or doctor'],
      access: { right: 'read', of: model },
      query: { ...WORKLOAD_QUERY, ...OR_NONE },
      answer: shape<Workload>('Workload'),
      handle: (call) => workload(call, call.query),
    }),
    endpoint({
      path: CALLS.quota,
      summary: ['任务量完成情况', "Each hospital's progress, or with `level` each region's"],
      access: { right: 'read', of: quota },
      query: QUOTA_QUERY,
      answer: shape<QuotaStatistics>('QuotaStatistics'),
      handle: (call) => quotaStatistics(call, call.query),
    }),
    endpoint({
      path: CALLS.cases,
      summary: ['一项统计数背后的个案', 'The cases behind one count, masked'],
      access: { right: 'read', of: model },
      query: { ...CASES_QUERY, ...OR_NONE },
      answer: shape<CountedCases>('CountedCases'),
      handle: cases,
    }),
    endpoint({
      method: 'POST',
      path: CALLS.export,
      summary: ['记录一次统计导出', 'Log an export of figures'],
      access: { right: 'read', of: model },
      answer: NOTHING,
      handle: logExport,
    }),
    endpoint({
      path: VISIT_CALLS.modelProgress,
      summary: ['模型的进度', "Some models' counts"],
      access: { right: 'read', of: model },
      query: { ids: IDS },
      answer: listOf(shape<ModelProgress>('ModelProgress')),
      handle: modelProgress,
    }),
    endpoint({
      path: CALLS.quotaProgress,
      summary: ['任务量的进度', 'What is done toward some quotas'],
      access: { right: 'read', of: quota },
      query: { ids: IDS },
      answer: listOf(shape<QuotaProgress>('QuotaProgress')),
      handle: quotaProgress,
    }),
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
