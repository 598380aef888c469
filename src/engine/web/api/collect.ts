import { MAX_PAGE_SIZE } from '@/config';
import type { Page } from '../../core/wire';

/** Asks for one page of `perPage` rows: by `cursor` if the page before gave one, else by number. */
export type PageSource<Item> = (
  pagination: { readonly page: number; readonly perPage: number; readonly cursor?: string },
  signal: AbortSignal,
) => Promise<Page<Item>>;

/**
 * Walks a whole list and gives each page's rows that were not given before, with the latest total.
 * Without cursors, other people's writes move rows between pages meanwhile: those that slide down are seen twice
 * and dropped, and those that slide up are looked for on the pages before.
 */
export async function* collect<Item extends { readonly id: number | string }>(
  source: PageSource<Item>,
  signal: AbortSignal,
): AsyncGenerator<Page<Item>> {
  const seen = new Set<Item['id']>();
  const read = (page: number, cursor?: string): Promise<Page<Item>> =>
    source({ page, perPage: MAX_PAGE_SIZE, ...(cursor && { cursor }) }, signal);
  const unseen = ({ list, ...rest }: Page<Item>): Page<Item> => {
    const fresh = list.filter(({ id }) => !seen.has(id));
    fresh.forEach(({ id }) => seen.add(id));
    return { ...rest, list: fresh };
  };

  let previousTotal = 0;
  let cursor: string | undefined;
  for (let page = 1; ; page += 1) {
    const answer = await read(page, cursor);
    const pagesLost = cursor ? 0 : Math.ceil((previousTotal - answer.total) / MAX_PAGE_SIZE);
    for (let earlier = Math.max(page - pagesLost, 1); earlier < page; earlier += 1) {
      yield unseen(await read(earlier));
    }
    yield unseen(answer);
    const isLast = answer.next === undefined ? page * MAX_PAGE_SIZE >= answer.total : !answer.next;
    if (answer.list.length === 0 || isLast) {
      return;
    }
    cursor = answer.next ?? undefined;
    previousTotal = answer.total;
  }
}
