import { eq } from 'drizzle-orm';
import { columnOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { demand, read, readAll, toOption } from '@/engine/server/gateway';
import { readEndpoint, type Call } from '@/engine/server/http/endpoint';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import { caseResource } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model } from '@/resources/model';
import { supervision } from '@/resources/supervision';
import { SUPERVISION_CALLS as CALLS, type SampleSheet, type Sampling } from '../calls';
import { loadObstacles, notWithheld, teamBehaviour } from './blindness';
import { followCorrections } from './corrections';
import { refuseIfHeld } from './holds';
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
  demand(call, 'create', supervision);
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
  demand(call, 'delete', supervision);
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
    readEndpoint(CALLS.sampling, sampling),
    readEndpoint(CALLS.sheet, sheet, ['print']),
    readEndpoint(CALLS.entries, entries),
    writeEndpoint('PUT', CALLS.child, (context, values, call) =>
      reexamine(context, idIn(call, supervision), idIn(call, caseResource, 'caseId'), values),
    ),
    readEndpoint(CALLS.result, (call) => loadResult(call, idIn(call, supervision))),
  ],
  tables: [supervisionSample, supervisionPool],
};
