import { useListContext } from 'ra-core';
import type { Row } from '../../core/resource';

/** The ticked rows of the page on show. One ticked elsewhere is never acted on unseen. */
export function useSelectedRows(): Row[] {
  const { data = [], selectedIds, error } = useListContext<Row>();
  return error ? [] : data.filter(({ id }) => selectedIds.includes(id));
}
