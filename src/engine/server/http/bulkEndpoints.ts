import { inLanguage, type Label } from '@/config';
import { bulkRights } from '../../core/actions';
import type { Resource } from '../../core/resource';
import { isCensusUnit } from '../database/census';
import type { Context } from '../gateway';
import { countBulk, runBulk } from '../gateway/bulk';
import { readEndpoint, type Call, type Endpoint } from './endpoint';
import { plannedEndpoint, writeEndpoint } from './once';

function worded({ language }: Call, items: readonly { readonly reason: Label }[]): object[] {
  return items.map((item) => ({ ...item, reason: inLanguage(item.reason, language) }));
}

export function bulkEndpoints(resource: Resource): Endpoint[] {
  return bulkRights(resource).flatMap((right) => {
    const path = `${resource.api}/bulk/${right}`;
    const count = async (call: Call): Promise<unknown> => {
      const counted = await countBulk(call, resource, right, call.query);
      return { ...counted, skipped: worded(call, counted.skipped) };
    };
    const run = async (context: Context, call: Call): Promise<unknown> => {
      const { requestId: _requestId, ...values } = call.body;
      const { taken, refused } = await runBulk(context, resource, right, values);
      return { taken, refused: worded(call, refused) };
    };
    const planned: Parameters<typeof plannedEndpoint>[2] = async (context, call) => {
      const outcome = await run(context, call);
      return async () => outcome;
    };
    return [
      readEndpoint(path, count, 'any'),
      right === 'delete' && isCensusUnit(resource)
        ? plannedEndpoint('POST', path, planned)
        : writeEndpoint('POST', path, (context, _, call) => run(context, call)),
    ];
  });
}
