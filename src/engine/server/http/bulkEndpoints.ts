import { inLanguage, type Label } from '@/config';
import { bulkRights } from '../../core/actions';
import type { Resource } from '../../core/resource';
import { countBulk, runBulk } from '../gateway/bulk';
import { readEndpoint, type Call, type Endpoint } from './endpoint';
import { writeEndpoint } from './once';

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
    return [
      readEndpoint(path, count, 'any'),
      writeEndpoint('POST', path, async (context, values, call) => {
        const { taken, refused } = await runBulk(context, resource, right, values);
        return { taken, refused: worded(call, refused) };
      }),
    ];
  });
}
