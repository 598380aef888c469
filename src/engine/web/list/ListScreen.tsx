import { DataProviderContext, ListBase, type SortPayload } from 'ra-core';
import { useMemo, type ReactElement } from 'react';
import { DEFAULT_PAGE_SIZE } from '../../../config/constants';
import { grantsFor } from '../../core/permissions';
import type { Resource } from '../../core/resource';
import { useApi } from '../api/providers';
import { useExtension } from '../extension';
import { NotPermitted } from '../NotPermitted';
import { Deferred } from '../widgets/Deferred';
import { Permitted } from '../widgets/Permitted';
import { ListView } from './ListView';
import { providerFor } from './rowSource';
import { useStartingFilters } from './useStartingFilters';

function sortOf({ list: { order } }: Resource): SortPayload {
  return { field: order.slice(1), order: order.startsWith('-') ? 'DESC' : 'ASC' };
}

export function ListScreen({ resource }: { readonly resource: Resource }): ReactElement {
  const extension = useExtension();
  const api = useApi();
  const provider = useMemo(() => providerFor(api, resource, extension), [api, resource, extension]);
  const start = useStartingFilters(resource);
  return (
    <Permitted to={grantsFor(resource, 'read')} otherwise={<NotPermitted />}>
      <DataProviderContext value={provider}>
        <ListBase
          key={start.key}
          filterDefaultValues={start.filters}
          resource={resource.name}
          sort={sortOf(resource)}
          perPage={DEFAULT_PAGE_SIZE}
          // Filters, page and selection belong to this tab, not to the store or the address.
          storeKey={false}
          disableSyncWithLocation
          disableAuthentication
          // The data provider has already told the user of a failure.
          queryOptions={{ onError: undefined }}
        >
          {/* The call leaves first, and the rows are often there by the time the page is drawn. */}
          <Deferred>
            <ListView resource={resource} linkedFilters={Object.keys(start.filters)} />
          </Deferred>
        </ListBase>
      </DataProviderContext>
    </Permitted>
  );
}
