import { and } from 'drizzle-orm';
import { actionCall } from '@/engine/core/openapi/operations';
import { shape } from '@/engine/core/openapi/schemas';
import type { Values } from '@/engine/core/resource';
import { hasId, tableOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import {
  act,
  notFound,
  readableScope,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { endpoint } from '@/engine/server/http/endpoint';
import { writeEndpoint } from '@/engine/server/http/once';
import { idIn } from '@/engine/server/http/request';
import type { Job } from '@/engine/server/jobs';
import { warning } from '@/resources/warning';
import { WARNING_CALLS, type Evaluation, type Warning } from '../calls';
import { evaluate } from './evaluate';
import { addMissingRules, warningRuleBehaviour } from './rules';

export { evaluate } from './evaluate';

const warningJob: Job = {
  name: 'warnings',
  label: ['评估预警', 'Evaluate warnings'],
  schedule: '5 * * * *',
  run: evaluate,
};

const warningBehaviour: Behaviour<typeof warning> = {
  actions: {
    handle: async ({ principal }) => ({
      handledBy: principal.name,
      closedAt: new Date().toISOString(),
    }),
  },
};

/** Replaces the generated call, which also needs the right to read; only super admins have that. */
async function handle(context: Context, id: number, values: Values): Promise<Warning> {
  const theirs = and(hasId(warning, [id]), readableScope(warning, context.principal));
  if ((await context.db.$count(tableOf(warning), theirs)) === 0) {
    throw notFound(warning);
  }
  return act(unrestricted(context), warning, id, 'handle', values);
}

export const warningsServer: ServerFeature = {
  behaviours: { warning: warningBehaviour, warningRule: warningRuleBehaviour },
  endpoints: [
    writeEndpoint({
      ...actionCall(warning, 'handle'),
      write: (context, values, call) => handle(context, idIn(call, warning), values),
    }),
    endpoint({
      method: 'POST',
      path: WARNING_CALLS.evaluate,
      summary: ['立即评估全部规则', 'Evaluate every rule now'],
      access: { right: 'evaluate', of: warning },
      answer: shape<Evaluation>('Evaluation'),
      handle: evaluate,
    }),
  ],
  jobs: [warningJob],
  setUp: addMissingRules,
};
