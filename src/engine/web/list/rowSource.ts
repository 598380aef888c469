import type { DataProvider } from 'ra-core';
import type { Resource } from '../../core/resource';
import type { Api, ListParams } from '../api/providers';
import type { Extension, RowSource } from '../extension';

export function rowSourceOf(api: Api, { name }: Resource, { read }: Extension): RowSource {
  const stored: RowSource = (params) => api.getPage(name, params);
  return read ? read(stored, api) : stored;
}

/** The data provider of a list, which reads the list's own rows through its extension. */
export function providerFor(api: Api, resource: Resource, extension: Extension): DataProvider {
  const source = rowSourceOf(api, resource, extension);
  const getList = async (name: string, params: ListParams): Promise<object> => {
    if (name !== resource.name || params.meta?.lookup) {
      return api.getList(name, params);
    }
    const { list, total } = await source(params);
    return { data: list, total };
  };
  return { ...api, getList: getList as DataProvider['getList'] };
}
