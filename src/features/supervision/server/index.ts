import { eq } from 'drizzle-orm';
import { COUNT, shape } from '@/engine/core/openapi/schemas';
import { columnOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { read, readAll, toOption } from '@/engine/server/gateway';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { KEPT_CALL, PRINT } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model } from '@/resources/model';
import { supervision } from '@/resources/supervision';
import {
  SUPERVISION_CALLS as CALLS,
  type SampledChild,
  type SampleSheet,
  type Sampling,
  type SavedReexamination,
  type SupervisionResult,
} from '../calls';
import { loadObstacles, notWithheld, teamBehaviour } from './blindness';
import { followCorrections } from './corrections';
import { refuseIfHeld } from './holds';
import { keptSamples } from './kept';
import { loadSampleSheet, reexamine } from './reexamine';
import { loadResult } from './result';
import { countEntries, countPopulation } from './sample';
import { supervisionPool, supervisionSample } from './tables';
import { supervisionBehaviour } from './workflow';

export { loadHolds } from './holds';
export { reexamine } from './reexamine';
export { readSamples } from './sample';
export { supervisionSample } from './tables';

async function sampling(call: Call): Promise<Sampling> {
  const sampled = await read(call, model, idIn(call, model));
  const obstacleFor = await loadObstacles(call, sampled);
  const flagged = await readAll(call, doctor, eq(columnOf(doctor, 'supervise'), true));
  return {
    children: await countPopulation(call, sampled),
    supervisors: flagged
      .filter((one) => !obstacleFor(one))
      .map((one) => ({ ...toOption(one), hospitalName: String(one.names.hospitalId) })),
  };
}

function sheet(call: Call): Promise<SampleSheet> {
  const purpose = call.query.print === 'true' ? 'print' : 'read';
  return loadSampleSheet(call, idIn(call, supervision), purpose);
}

/** Not for the hospital: the count moves when a sampled child is transferred or erased. */
async function entries(call: Call): Promise<number> {
  return countEntries(call, (await read(call, supervision, idIn(call, supervision))).id);
}

export const supervisionServer: ServerFeature = {
  behaviours: {
    supervision: supervisionBehaviour,
    model: teamBehaviour,
    diagnose: {
      disclosable: notWithheld,
      beforeDeletions: refuseIfHeld,
      afterChanges: followCorrections,
    },
  },
  endpoints: [
    endpoint({
      path: CALLS.sampling,
      summary: [
        '可抽取的人数和可选的督导专家',
        'How many children can be drawn, and who may supervise',
      ],
      access: { right: 'create', of: supervision },
      answer: shape<Sampling>('Sampling'),
      handle: sampling,
    }),
    endpoint({
      path: CALLS.sheet,
      summary: [
        '盲法复核名单，限本次的专家和可抽样者',
        'The sampled children, blind; for its supervisor and those who draw',
      ],
      access: { right: 'read', of: supervision },
      query: PRINT,
      answer: shape<SampleSheet>('SampleSheet'),
      handle: sheet,
    }),
    endpoint({
      path: CALLS.kept,
      summary: [
        '本机保存的样本现状，及待复核的样本',
        "Kept samples' state, and the user's waiting ones",
      ],
      ...KEPT_CALL,
      handle: keptSamples,
    }),
    endpoint({
      path: CALLS.entries,
      summary: ['已复核或记为缺席的人数', 'How many children are charted or marked absent'],
      access: { right: 'delete', of: supervision },
      answer: COUNT,
      handle: entries,
    }),
    writeEndpoint({
      method: 'PUT',
      path: CALLS.child,
      summary: [
        '录入复核结果，限本次的专家',
        "Replace a child's chart or absence; for its supervisor",
      ],
      access: { right: 'submit', of: supervision },
      body: shape<SavedReexamination>('SavedReexamination'),
      answer: shape<SampledChild>('SampledChild'),
      write: (context, values, call) =>
        reexamine(context, idIn(call, supervision), idIn(call, caseResource, 'caseId'), values),
    }),
    endpoint({
      path: CALLS.result,
      summary: ['复核结果', "The agreement, the operators' counts, and each child's two charts"],
      access: { right: 'read', of: supervision },
      answer: shape<SupervisionResult>('SupervisionResult'),
      handle: (call) => loadResult(call, idIn(call, supervision)),
    }),
  ],
  tables: [supervisionSample, supervisionPool],
};
