import type { DataProvider } from 'ra-core';
import { dataProvider } from '../../../dataProvider';
import { listRows, type ListParams } from '../../../dataProvider/rows';
import type { Resource } from '../../core/resource';
import type { Extension, RowSource } from '../extension';

export function rowSourceOf({ name }: Resource, { read }: Extension): RowSource {
  const stored: RowSource = (params) => listRows(name, params);
  return read ? read(stored) : stored;
}

/** The data provider of a list, which reads the list's own rows through its extension. */
export function providerFor(resource: Resource, extension: Extension): DataProvider {
  const source = rowSourceOf(resource, extension);
  const getList = async (name: string, params: ListParams): Promise<object> => {
    if (name !== resource.name || params.meta?.lookup) {
      return dataProvider.getList(name, params);
    }
    const { list, total } = await source(params);
    return { data: list, total };
  };
  return { ...dataProvider, getList: getList as DataProvider['getList'] };
}
