import { ListBase, type SortPayload } from 'ra-core';
import type { ReactElement } from 'react';
import { grantsFor } from '../../access/permissions';
import { DEFAULT_PAGE_SIZE } from '../../config/constants';
import type { Resource } from '../../manifest/resource';
import { Permitted } from '../../widgets/Permitted';
import { NotPermitted } from '../NotPermitted';
import { ListView } from './ListView';

function sortOf({ list: { order } }: Resource): SortPayload {
  return { field: order.slice(1), order: order.startsWith('-') ? 'DESC' : 'ASC' };
}

export function ListScreen({ resource }: { readonly resource: Resource }): ReactElement {
  return (
    <Permitted to={grantsFor(resource, 'read')} otherwise={<NotPermitted />}>
      <ListBase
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
        <ListView resource={resource} />
      </ListBase>
    </Permitted>
  );
}
