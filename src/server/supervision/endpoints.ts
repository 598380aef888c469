import { eq } from 'drizzle-orm';
import { SUPERVISION_CALLS as CALLS, type Sampling } from '../../protocol/supervision';
import { diagnose } from '../../resources/diagnose';
import { doctor } from '../../resources/doctor';
import { model as models } from '../../resources/model';
import { supervision } from '../../resources/supervision';
import { columnOf } from '../database/tables';
import { demand, read, readAll, toOption } from '../gateway';
import type { Call, Endpoint } from '../http/endpoint';
import { once } from '../http/once';
import { idIn } from '../http/request';
import { obstaclesIn } from './blindness';
import { reexamine, sampleSheetOf } from './reexamine';
import { resultOf } from './result';
import { populationOf } from './sample';

async function sampling(call: Call): Promise<Sampling> {
  demand(call, 'create', supervision);
  const model = await read(call, models, idIn(call, models));
  const obstacleOf = await obstaclesIn(call, model);
  const flagged = await readAll(call, doctor, eq(columnOf(doctor, 'supervise'), true));
  return {
    children: await populationOf(call, model),
    supervisors: flagged
      .filter((one) => !obstacleOf(one))
      .map((one) => ({ ...toOption(one), hospitalName: String(one.names.hospitalId) })),
  };
}

export const supervisionEndpoints: readonly Endpoint[] = [
  { method: 'GET', path: CALLS.sampling, handle: sampling },
  {
    method: 'GET',
    path: CALLS.sheet,
    query: ['print'],
    handle: (call: Call) =>
      sampleSheetOf(call, idIn(call, supervision), call.query.print === 'true' ? 'print' : 'read'),
  },
  {
    method: 'PUT',
    path: CALLS.child,
    query: ['requestId'],
    handle: (call: Call) =>
      once(call, CALLS.child, (context, values) =>
        reexamine(context, idIn(call, supervision), idIn(call, diagnose, 'caseId'), values),
      ),
  },
  {
    method: 'GET',
    path: CALLS.result,
    handle: (call: Call) => resultOf(call, idIn(call, supervision)),
  },
];
