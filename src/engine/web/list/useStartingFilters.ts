import { useLocation } from 'ra-core';
import { useState } from 'react';
import type { Resource, Values } from '../../core/resource';
import { valuesInAddress } from '../addressValues';

interface Start {
  readonly filters: Values;
  /** Changes whenever a link brings filters to a list that is open already. */
  readonly key: number;
}

/** The filters that the address names, as in `?schoolId=7`. */
export function useStartingFilters(resource: Resource): Start {
  const { search } = useLocation();
  const filters = valuesInAddress(resource, Object.fromEntries(new URLSearchParams(search)));
  const [start, setStart] = useState({ search, filters, key: 0 });
  if (search !== start.search) {
    const brought = Object.keys(filters).length > 0;
    setStart(brought ? { search, filters, key: start.key + 1 } : { ...start, search });
  }
  return start;
}
