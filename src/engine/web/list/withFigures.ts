import type { Api } from '../api/providers';
import type { RowSource } from '../extension';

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
