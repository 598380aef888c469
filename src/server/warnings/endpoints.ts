import { and } from 'drizzle-orm';
import type { Values } from '../../manifest/resource';
import { WARNING_CALLS, type Evaluation, type Warning } from '../../protocol/warnings';
import { warning } from '../../resources/warning';
import { hasId, tableOf } from '../database/tables';
import { act, demand, notFound, unrestricted, type Behaviour, type Context } from '../gateway';
import type { Call, Endpoint } from '../http/endpoint';
import { once } from '../http/once';
import { idIn } from '../http/request';
import { endpointsOf } from '../http/resourceEndpoints';
import type { Job } from '../jobs';
import { evaluate } from './evaluate';
import { responsibilityOf } from './responsibility';

const HANDLE = `${warning.api}/:id/handle`;

export const warningJob: Job = { name: 'warnings', schedule: '5 * * * *', run: evaluate };

export const warningBehaviour: Behaviour<typeof warning> = {
  actions: {
    handle: async ({ principal }) => ({
      handledBy: principal.name,
      closedAt: new Date().toISOString(),
    }),
  },
};

/** Those responsible may handle a warning, though the list of them all is the super admin's. */
async function handle(context: Context, id: number, values: Values): Promise<Warning> {
  const theirs = and(hasId(warning, [id]), responsibilityOf(context.principal));
  if ((await context.db.$count(tableOf(warning), theirs)) === 0) {
    throw notFound(warning);
  }
  return act(unrestricted(context), warning, id, 'handle', values);
}

function evaluateNow(call: Call): Promise<Evaluation> {
  demand(call, 'evaluate', warning);
  return evaluate(call);
}

export const warningEndpoints: readonly Endpoint[] = [
  ...endpointsOf(warning).filter(({ path }) => path !== HANDLE),
  {
    method: 'POST',
    path: HANDLE,
    query: ['requestId'],
    handle: (call: Call) =>
      once(call, HANDLE, (context, values) => handle(context, idIn(call, warning), values)),
  },
  { method: 'POST', path: WARNING_CALLS.evaluate, handle: evaluateNow },
];
