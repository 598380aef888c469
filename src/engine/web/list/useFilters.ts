import { useListFilterContext, useLocation, useNavigate } from 'ra-core';
import type { Values } from '../../core/resource';

/** The list's filters, which react-admin leaves untyped. Empty values are dropped when set. */
export function useFilters(): [Values, (filters: Values) => void] {
  const list = useListFilterContext();
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const setFilters = (filters: Values): void => {
    list.setFilters(filters);
    // The filters that the address brought no longer hold, and the same link must work again.
    if (search) {
      navigate(pathname, { replace: true });
    }
  };
  return [list.filterValues as Values, setFilters];
}
