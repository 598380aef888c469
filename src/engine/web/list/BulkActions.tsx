import { lazy, Suspense, useState, type ReactElement } from 'react';
import { useListContext } from 'react-admin';
import type { Resource, Row } from '../../core/resource';
import type { Query } from '../../core/wire';
import { useBulkRights, useSelectedRows } from './ListTable';
import { useFilters } from './SearchCard';
import { useReopening, type Opened } from './useReopening';

const BulkBar = lazy(() => import('../bulk/BulkBar'));
const BulkDialog = lazy(() => import('../bulk/BulkDialog'));

/** What can be done to the ticked rows, or to all that match. None of it loads before a tick. */
export function BulkActions({ resource }: { readonly resource: Resource }): ReactElement {
  const [filters] = useFilters();
  const { onSelect, page, perPage, total = 0, setPage } = useListContext<Row>();
  const rights = useBulkRights(resource);
  const ticked = useSelectedRows();
  const [opened, setOpened] = useState<Opened>();
  useReopening('bulk', resource, opened, setOpened);
  return (
    <>
      <Suspense>
        {ticked.length > 0 && (
          <BulkBar
            // "All" ends with any change of the ticks or the filter.
            key={JSON.stringify([ticked.map(({ id }) => id), filters])}
            resource={resource}
            rights={rights}
            ticked={ticked}
            onRun={(dialog, rows) => setOpened({ dialog, rows })}
          />
        )}
      </Suspense>
      <Suspense>
        {opened && (
          <BulkDialog
            resource={resource}
            right={opened.dialog}
            rows={opened.rows}
            filter={filters as Query}
            onEnd={({ taken, refused }) => {
              onSelect(refused.map(({ id }) => id));
              // Left to itself, react-admin goes from an emptied last page back to the first.
              const left = total - (opened.dialog === 'delete' ? taken - refused.length : 0);
              setPage(Math.min(page, Math.max(Math.ceil(left / perPage), 1)));
            }}
            onClose={() => setOpened(undefined)}
          />
        )}
      </Suspense>
    </>
  );
}
