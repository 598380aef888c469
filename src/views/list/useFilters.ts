import { useListFilterContext } from 'ra-core';
import type { Values } from '../../manifest/resource';

/** The list's filters, which react-admin leaves untyped. Empty values are dropped when set. */
export function useFilters(): [Values, (filters: Values) => void] {
  const list = useListFilterContext();
  return [list.filterValues as Values, (filters) => list.setFilters(filters)];
}
