import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../../dataProvider/client';
import { useTab } from '../../../engine/web/useTab';
import { HOME_CALL, type Home, type HomeList } from '../calls';

/** Home's tab is pinned, and others' work and the date move on while it stays open. */
const REFRESH_MS = 5 * 60_000;

export interface Desk {
  readonly home: Home;
  readonly turnTo: (list: HomeList, page: number) => void;
}

export function useHome(): Pick<Desk, 'turnTo'> & { readonly query: UseQueryResult<Home> } {
  const [pages, setPages] = useState<Partial<Record<HomeList, number>>>({});
  const query = useQuery({
    // Keyed as a list, so that it is read again after any write.
    queryKey: [HOME_CALL, 'getList', pages],
    queryFn: ({ signal }) => call<Home>('GET', HOME_CALL, { query: pages, signal, quiet: true }),
    placeholderData: keepPreviousData,
    enabled: useTab().active,
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return { query, turnTo: (list, page) => setPages({ ...pages, [list]: page }) };
}
