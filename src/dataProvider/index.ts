import type { Identifier } from 'ra-core';
import { MAX_PAGE_SIZE } from '@/config';
import type { Row, Values } from '@/engine/core/resource';
import type { Page, Query } from '@/engine/core/wire';
import type { Api, Meta } from '@/engine/web/api/providers';
import { call, interruption } from './client';
import { download, freshAddress } from './download';
import {
  actOnRow,
  announceWrite,
  createRow,
  deleteRow,
  listRows,
  readRow,
  updateRow,
  type Context,
} from './rows';

export { onWrite } from './rows';

async function asList<Item>(page: Promise<Page<Item>>): Promise<{ data: Item[]; total: number }> {
  const { list, total } = await page;
  return { data: list, total };
}

async function rowsWithIds<Item>(
  resource: string,
  ids: readonly Identifier[],
  { meta, signal }: Context,
): Promise<Item[]> {
  const rows: Item[] = [];
  for (let start = 0; start < ids.length; start += MAX_PAGE_SIZE) {
    const some = ids.slice(start, start + MAX_PAGE_SIZE);
    const pagination = { page: 1, perPage: some.length };
    const page = await listRows<Item>(resource, {
      filter: { ids: some },
      pagination,
      meta,
      signal,
    });
    rows.push(...page.list);
  }
  return rows;
}

type Bulk = Context & { readonly ids: Identifier[] };

/** Each row of a bulk write is a write of its own, and only the outcome of all is shown. */
function metaOfRow(id: Identifier, { requestId, onProgress }: Meta = {}): Meta {
  return { quiet: true, onProgress, requestId: requestId && `${requestId}-${id}` };
}

/** Fetched at the first upload. If the network fails here, it is that upload which was interrupted. */
function uploads(quiet: boolean): Promise<typeof import('./upload')> {
  return import('./upload').catch(() => Promise.reject(interruption(quiet)));
}

export const dataProvider: Api = {
  supportAbortSignal: true,

  getList: (resource, params) => asList(listRows(resource, params)),

  getOne: async (resource, params) => ({ data: await readRow(resource, params.id, params) }),

  getMany: async (resource, params) => ({ data: await rowsWithIds(resource, params.ids, params) }),

  getManyReference(resource, params) {
    const filter = { ...(params.filter as Query), [params.target]: params.id };
    return asList(listRows(resource, { ...params, filter }));
  },

  create: async (resource, { data, meta }: Context & { data: Values }) => ({
    data: await createRow(resource, data, meta),
  }),

  async update(
    resource,
    params: Context & { id: Identifier; data: Values; previousData?: Values },
  ) {
    const { id, data, previousData, meta } = params;
    const version = data.version ?? previousData?.version;
    return { data: await updateRow(resource, id, { ...data, version }, meta) };
  },

  async updateMany(resource, { ids, data, meta }: Bulk & { data: Values }) {
    const update = async (id: Identifier): Promise<unknown> => {
      const { version } = await readRow<Row>(resource, id, { meta: { quiet: true } });
      return updateRow(resource, id, { ...data, version }, metaOfRow(id, meta));
    };
    const { rowByRow } = await import('./rowByRow');
    return { data: await rowByRow(ids, update, { verb: ['更新', 'updated'], quiet: meta?.quiet }) };
  },

  delete: async (resource, { id, meta }: Context & { id: Identifier }) => ({
    data: await deleteRow(resource, id, meta),
  }),

  async deleteMany(resource, { ids, meta }: Bulk) {
    const remove = (id: Identifier): Promise<unknown> =>
      deleteRow(resource, id, metaOfRow(id, meta));
    const { rowByRow } = await import('./rowByRow');
    return { data: await rowByRow(ids, remove, { verb: ['删除', 'deleted'], quiet: meta?.quiet }) };
  },

  runAction: async (resource, id, action, answers = {}) => ({
    data: await actOnRow(resource, id, action, answers),
  }),

  call,
  getPage: listRows,
  announceWrite: async (resource) => announceWrite(resource),

  upload: async (file, transfer) => (await uploads(false)).upload(file, transfer),
  sendSpreadsheet: async (...form) => (await uploads(true)).sendSpreadsheet(...form),
  freshAddress,
  downloadFile: async (file) => download(await freshAddress(file), file.name),
};
