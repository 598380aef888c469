import type { UseGetOneOptions } from 'ra-core';
import { useTab } from '../layout/tabs/useTab';
import type { Row } from '../manifest/resource';

/** How a form or detail reads its row: afresh, only while its tab shows, telling of failure itself. */
export function useRowQuery(onRow?: (row: Row) => void): UseGetOneOptions<Row> {
  return {
    enabled: useTab().active,
    meta: { quiet: true },
    staleTime: 0,
    gcTime: 0,
    onSuccess: onRow,
    // Replaces react-admin's notification and redirect.
    onError: undefined,
  };
}
