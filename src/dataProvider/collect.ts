import { MAX_PAGE_SIZE } from '../config/constants';
import type { Page } from '../protocol/answer';

/** Asks for one page of `perPage` rows. */
export type PageSource<Item> = (
  pagination: { readonly page: number; readonly perPage: number },
  signal: AbortSignal,
) => Promise<Page<Item>>;

/**
 * Walks a whole list and gives each page's rows that were not given before, with the latest total.
 * Other people's writes move rows between pages meanwhile: those that slide down are seen twice
 * and dropped, and those that slide up are looked for on the pages before.
 */
export async function* collect<Item extends { readonly id: number | string }>(
  source: PageSource<Item>,
  signal: AbortSignal,
): AsyncGenerator<Page<Item>> {
  const seen = new Set<Item['id']>();
  const read = (page: number): Promise<Page<Item>> =>
    source({ page, perPage: MAX_PAGE_SIZE }, signal);
  const unseen = ({ list, total }: Page<Item>): Page<Item> => {
    const fresh = list.filter(({ id }) => !seen.has(id));
    fresh.forEach(({ id }) => seen.add(id));
    return { list: fresh, total };
  };

  let previousTotal = 0;
  for (let page = 1; ; page += 1) {
    const answer = await read(page);
    const pagesLost = Math.ceil((previousTotal - answer.total) / MAX_PAGE_SIZE);
    for (let earlier = Math.max(page - pagesLost, 1); earlier < page; earlier += 1) {
      yield unseen(await read(earlier));
    }
    yield unseen(answer);
    if (answer.list.length === 0 || page * MAX_PAGE_SIZE >= answer.total) {
      return;
    }
    previousTotal = answer.total;
  }
}
