import type { QueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Row } from '../../engine/core/resource';
import type { Page } from '../../engine/web/page';
import type { TabHandle } from '../../engine/web/useTab';

/** Names an edit or detail tab after the row that its screen fetches, generated or hand-built. */
export function useRowAsSubject(page: Page, client: QueryClient, { setSubject }: TabHandle): void {
  const owner = page.right?.resource;
  // A list may be hidden from the menu too, and it caches each of its rows as if fetched alone.
  const resource = page.hidden && page.path !== owner?.route ? owner?.name : undefined;
  useEffect(
    () =>
      client.getQueryCache().subscribe(({ type, query }) => {
        const [name, method] = query.queryKey as unknown[];
        const row = query.state.data as Row | undefined;
        if (type === 'updated' && name === resource && method === 'getOne' && row) {
          setSubject(row.displayName);
        }
      }),
    [client, resource, setSubject],
  );
}
