import { useEffect, useState } from 'react';
import { useLocation, useStoreContext } from 'react-admin';
import type { Resource, Values } from '../../core/resource';
import { valuesInAddress } from '../kinds/shownFields';
import { REMEMBERED, useRemembered } from '../remembered';

interface ListStart {
  /** Those that the address brought, as in `?schoolId=7`. */
  readonly filters: Values;
  /** Where the list keeps its filters, sort and page. It changes when a link brings others. */
  readonly storeKey: string;
}

const keyOf = (serial: number): string => `list${serial}${REMEMBERED}`;

/** A list goes on as it was left, unless it is opened at another address or a link brings filters. */
export function useListStart(resource: Resource): ListStart {
  const { search } = useLocation();
  const store = useStoreContext();
  const filters = valuesInAddress(resource, Object.fromEntries(new URLSearchParams(search)));
  const [start, setStart] = useRemembered('start', { search, filters, serial: 0 });
  const [opening, setOpening] = useState(search !== start.search);
  if (search !== start.search) {
    const afresh = opening || Object.keys(filters).length > 0;
    setStart(afresh ? { search, filters, serial: start.serial + 1 } : { ...start, search });
    setOpening(false);
  }
  useEffect(() => store.setItem(keyOf(start.serial - 1), undefined), [store, start.serial]);
  return { filters: start.filters, storeKey: keyOf(start.serial) };
}
