import { inLanguage, type Label } from '@/config';
import { bulkRights } from '../../core/actions';
import { bulkCalls } from '../../core/openapi/operations';
import type { Resource } from '../../core/resource';
import { resources } from '../database';
import { isCensusUnit } from '../database/census';
import type { Context, Write } from '../gateway';
import { countBulk, runBulk } from '../gateway/bulk';
import { endpoint, type Call, type Endpoint } from './endpoint';
import { plannedEndpoint, writeEndpoint } from './once';

function worded({ language }: Call, items: readonly { readonly reason: Label }[]): object[] {
  return items.map((item) => ({ ...item, reason: inLanguage(item.reason, language) }));
}

export function bulkEndpoints(resource: Resource): Endpoint[] {
  return bulkRights(resource).flatMap((right) => {
    const calls = bulkCalls(resource, right, resources);
    const count = async (call: Call): Promise<unknown> => {
      const counted = await countBulk(call, resource, right, call.query);
      return { ...counted, skipped: worded(call, counted.skipped) };
    };
    const run = async (context: Context, call: Call): Promise<unknown> => {
      const { requestId: _requestId, ...values } = call.body;
      const { taken, refused } = await runBulk(context, resource, right, values);
      return { taken, refused: worded(call, refused) };
    };
    const plan = async (context: Context, call: Call): Promise<Write<unknown>> => {
      const outcome = await run(context, call);
      return async () => outcome;
    };
    return [
      endpoint({ ...calls.count, handle: count }),
      right === 'delete' && isCensusUnit(resource)
        ? plannedEndpoint({ ...calls.run, plan })
        : writeEndpoint({ ...calls.run, write: (context, _, call) => run(context, call) }),
    ];
  });
}
