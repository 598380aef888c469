import type { Row } from '../../core/resource';
import type { Page } from '../../core/wire';
import { collect } from '../api/collect';
import type { ListParams } from '../api/providers';
import type { RowSource } from '../extension';

/** Every row that matches, as one last page, for a view that arranges the rows itself. */
export async function allRows(source: RowSource, params: ListParams): Promise<Page<Row>> {
  const { signal = new AbortController().signal } = params;
  const pages: Page<Row>[] = [];
  for await (const page of collect((pagination) => source({ ...params, pagination }), signal)) {
    pages.push(page);
  }
  const list = pages.flatMap((page) => page.list);
  return { list, total: list.length, totals: pages[0]?.totals, next: null };
}
