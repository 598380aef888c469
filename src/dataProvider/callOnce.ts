import type { Values } from '@/engine/core/resource';
import { newRequestId } from '@/engine/web/api/ApiError';
import type { CallOptions } from '@/engine/web/api/providers';
import { call } from './client';
import type { Method } from './request';

/** After this long, the same write is more likely a new wish than a second try. */
const RETRY_MS = 10 * 60_000;

/** For each row, by its path, the last write to it, until that succeeds. */
const unconfirmed = new Map<string, { content: string; requestId: string; at: number }>();

/**
 * A write that is safe to ask for again when its answer was lost. Unless it has a `requestId` of its
 * own, it gets the one under which the same write has just failed.
 */
export async function callOnce<Data>(
  method: Method,
  path: string,
  options: CallOptions & { readonly body?: Values } = {},
): Promise<Data> {
  const { body, query } = options;
  const row = path.replace(/(\/\d+)\/\w+$/, '$1');
  const content = JSON.stringify([method, path, body]);
  const last = unconfirmed.get(row);
  const repeats = last?.content === content && Date.now() - last.at < RETRY_MS;
  const requestId = repeats ? last.requestId : newRequestId();
  unconfirmed.set(row, { content, requestId, at: Date.now() });
  const data = await call<Data>(method, path, {
    ...options,
    ...(body
      ? { body: { ...body, requestId: body.requestId ?? requestId } }
      : { query: { ...query, requestId: query?.requestId ?? requestId } }),
  });
  unconfirmed.delete(row);
  return data;
}
