// A resource's API, one function per call.
import type { Identifier } from 'ra-core';
import type { Values } from '@/engine/core/resource';
import type { Page } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import type { CallOptions, ListParams, Meta } from '@/engine/web/api/providers';
import { resources } from '@/resources';
import { callOnce } from './callOnce';
import { call } from './client';
import type { Method } from './request';

export interface Context {
  readonly meta?: Meta;
  readonly signal?: AbortSignal;
}

const writeListeners = new Set<(resource: string) => void>();

/** Tells of each successful write. Returns the function that unsubscribes. */
export function onWrite(listener: (resource: string) => void): () => void {
  writeListeners.add(listener);
  return () => writeListeners.delete(listener);
}

/** For a hand-written call that has changed a resource's rows, so that its lists are read again. */
export function announceWrite(resource: string): void {
  writeListeners.forEach((listener) => listener(resource));
}

function apiPath(resource: string, ...steps: Identifier[]): string {
  return [resources.named(resource).api, ...steps.map(encodeURIComponent)].join('/');
}

/** Forms hand back the whole record they were given, and the server refuses what is no field. */
function fieldsIn(resource: string, data: Values): Values {
  const { fields } = resources.named(resource);
  return Object.fromEntries(Object.entries(data).filter(([name]) => Object.hasOwn(fields, name)));
}

async function write<Row>(
  resource: string,
  method: Method,
  steps: Identifier[],
  options: CallOptions & { readonly body?: Values },
): Promise<Row> {
  const row = await callOnce<Row>(method, apiPath(resource, ...steps), options).catch(
    (error: Partial<ApiError>) => {
      if (error.body?.earlier) {
        announceWrite(resource);
      }
      throw error;
    },
  );
  announceWrite(resource);
  return row;
}

export function listRows<Row>(resource: string, params: ListParams): Promise<Page<Row>> {
  const { pagination, sort, filter, meta, signal } = params;
  const order = sort?.field && `${sort.order === 'DESC' ? '-' : '+'}${sort.field}`;
  return call('GET', apiPath(resource, meta?.lookup ? 'lookup' : 'list'), {
    query: {
      ...filter,
      page: pagination?.page,
      perPage: pagination?.perPage,
      cursor: pagination?.cursor,
      ...(meta?.lookup ? { wide: meta.wide || undefined } : { order }),
    },
    signal,
    quiet: meta?.quiet,
  });
}

export function readRow<Row>(
  resource: string,
  id: Identifier,
  { meta, signal }: Context,
): Promise<Row> {
  return call('GET', apiPath(resource, id), { signal, quiet: meta?.quiet });
}

export function createRow<Row>(resource: string, data: Values, meta: Meta = {}): Promise<Row> {
  const body = { ...fieldsIn(resource, data), requestId: meta.requestId };
  return write(resource, 'POST', [], { body, quiet: meta.quiet });
}

/** `data.version` is the version that was read. The server refuses the write if it has moved on. */
export function updateRow<Row>(
  resource: string,
  id: Identifier,
  data: Values,
  meta: Meta = {},
  signal?: AbortSignal,
): Promise<Row> {
  const body = { ...fieldsIn(resource, data), version: data.version, requestId: meta.requestId };
  return write(resource, 'PUT', [id], { body, quiet: meta.quiet, signal });
}

export function deleteRow<Row>(
  resource: string,
  id: Identifier,
  { requestId, quiet, onProgress }: Meta = {},
): Promise<Row> {
  return write(resource, 'DELETE', [id], { query: { requestId }, quiet, onProgress });
}

export function actOnRow<Row>(
  resource: string,
  id: Identifier | undefined,
  action: string,
  body: Values,
): Promise<Row> {
  return write(resource, 'POST', id === undefined ? [action] : [id, action], { body });
}
