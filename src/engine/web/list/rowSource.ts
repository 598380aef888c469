import type { DataProvider } from 'react-admin';
import type { Resource } from '../../core/resource';
import type { Api, ListParams } from '../api/providers';
import type { Extension, RowSource } from '../extension';

/** Reads a page of the resource's rows as its list and its export show them. */
export function pageReader(api: Api, { name }: Resource, { read }: Extension): RowSource {
  const stored: RowSource = (params) => api.getPage(name, params);
  return read ? read(stored, api) : stored;
}

/** The data provider of a list, which reads the list's own rows through its extension. */
export function listProvider(api: Api, resource: Resource, extension: Extension): DataProvider {
  const source = pageReader(api, resource, extension);
  const getList = async (name: string, params: ListParams): Promise<object> => {
    if (name !== resource.name || params.meta?.lookup) {
      return api.getList(name, params);
    }
    const { list, total, totals } = await source(params);
    return { data: list, total, meta: { totals } };
  };
  return { ...api, getList: getList as DataProvider['getList'] };
}

/** Adds to each row of a page what `GET path?ids=` answers for its id. */
export function withFigures(path: string): (stored: RowSource, api: Api) => RowSource {
  return (stored, api) => async (params) => {
    const { list, ...rest } = await stored(params);
    const ids = list.map(({ id }) => id);
    const options = { query: { ids }, signal: params.signal, quiet: params.meta?.quiet };
    const figures = ids.length > 0 ? await api.call<{ id: number }[]>('GET', path, options) : [];
    return {
      list: list.map((row) => ({ ...row, ...figures.find(({ id }) => id === row.id) })),
      ...rest,
    };
  };
}
