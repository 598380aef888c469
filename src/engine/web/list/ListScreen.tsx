import InboxOutlined from '@mui/icons-material/InboxOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import { Paper } from '@mui/material';
import { lazy, Suspense, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { CanAccess, DataProviderContext, List, useListContext } from 'react-admin';
import { DEFAULT_PAGE_SIZE } from '@/config';
import { can } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import { useApi, useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { useCalendarShown } from '../remembered';
import { ListPagination } from '../widgets/Pagination';
import {
  Deferred,
  LoadFailure,
  LoadingLines,
  NotPermitted,
  Placeholder,
} from '../widgets/Placeholder';
import { useNarrow } from '../widgets/useNarrow';
import { BulkActions } from './BulkActions';
import { useColumnChoice } from './columnChoice';
import { generatedColumns } from './columns';
import { useDeleteRow } from './deletion';
import { ListTable, type ListTableProps } from './ListTable';
import { ListToolbar } from './ListToolbar';
import { useRowActions } from './rowActions';
import { listProvider } from './rowSource';
import { searchableFields, SearchCard, useFilters } from './SearchCard';
import { useListStart } from './useListStart';

const TreeList = lazy(() => import('../tree/TreeList'));
const CalendarView = lazy(() => import('../calendar/CalendarView'));

/** Says why the table has no rows, when it has none. */
function ListStatus(): ReactNode {
  const say = useSay();
  const { total, error, isPending, refetch } = useListContext<Row>();
  const [filters] = useFilters();
  if (error) {
    return <LoadFailure error={error} onRetry={() => void refetch()} />;
  }
  if (isPending) {
    return <LoadingLines />;
  }
  if (total !== 0) {
    return null;
  }
  return Object.keys(filters).length > 0 ? (
    <Placeholder
      icon={SearchOff}
      title={say(['没有符合条件的记录', 'Nothing matches'])}
      detail={say(['请换个关键字，或重置搜索条件。', 'Try another keyword, or reset the search.'])}
    />
  ) : (
    <Placeholder icon={InboxOutlined} title={say(['暂无数据', 'Nothing here yet'])} />
  );
}

/** The table, and what stands under it. */
function ListRows({ resource, columns, actions }: ListTableProps): ReactElement {
  const { total, error } = useListContext<Row>();
  return (
    <>
      <ListTable resource={resource} columns={columns} actions={actions} />
      <ListStatus />
      <BulkActions resource={resource} />
      {!error && Boolean(total) && (
        <Deferred>
          <ListPagination />
        </Deferred>
      )}
    </>
  );
}

interface ListViewProps {
  readonly resource: Resource;
  /** The filters that the address brought. They are shown even if the manifest has no such filter. */
  readonly linkedFilters: readonly string[];
}

function ListView({ resource, linkedFilters }: ListViewProps): ReactElement {
  const viewer = useViewer();
  const extension = useExtension();
  const generated = generatedColumns(resource, viewer);
  const columns = useColumnChoice(extension.columns?.(generated) ?? generated);
  const fields = { ...resource.fields, ...extension.filterFields };
  const searchFields = searchableFields({ ...resource, fields }, viewer, linkedFilters);
  // On a phone the search card would fill the screen before the first row.
  const [searchShown, setSearchShown] = useState(!useNarrow());
  const { deleteRow, report } = useDeleteRow(resource);
  const { actions, toolbarActions, overlay } = useRowActions(resource, deleteRow);
  const search = { shown: searchShown, toggle: () => setSearchShown(!searchShown) };
  const { calendar } = resource.list;
  const [asCalendar] = useCalendarShown();
  const table = <ListRows {...{ resource, columns, actions }} />;
  return (
    <>
      {searchFields.length > 0 && (
        <SearchCard resource={resource} fields={searchFields} hidden={!searchShown} />
      )}
      <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
        {/* The rows are drawn first. The box keeps the toolbar's place, so that they do not jump. */}
        <div className="toolbar">
          <Deferred>
            <ListToolbar
              resource={resource}
              columns={columns}
              actions={toolbarActions}
              search={searchFields.length > 0 ? search : undefined}
            />
          </Deferred>
        </div>
        {report}
        {calendar && asCalendar ? (
          <Suspense fallback={<LoadingLines />}>
            <CalendarView {...{ resource, calendar, actions }}>{table}</CalendarView>
          </Suspense>
        ) : (
          table
        )}
      </Paper>
      {overlay}
    </>
  );
}

/** The list that a manifest declares. */
export function ListScreen({ resource }: { readonly resource: Resource }): ReactElement {
  const extension = useExtension();
  const api = useApi();
  const provider = useMemo(
    () => listProvider(api, resource, extension),
    [api, resource, extension],
  );
  const start = useListStart(resource);
  const { order, tree } = resource.list;
  const view = <ListView resource={resource} linkedFilters={Object.keys(start.filters)} />;
  return (
    <CanAccess
      resource={resource.name}
      action="list"
      // Without an answer to start from, the call for the rows would wait for another render.
      initialData={can(useViewer(), 'read', resource)}
      accessDenied={<NotPermitted />}
    >
      <DataProviderContext value={provider}>
        <List
          key={start.storeKey}
          resource={resource.name}
          filterDefaultValues={start.filters}
          sort={{ field: order.slice(1), order: order.startsWith('-') ? 'DESC' : 'ASC' }}
          perPage={DEFAULT_PAGE_SIZE}
          // Filters, page and selection belong to this tab's store, and never reach the address.
          storeKey={start.storeKey}
          disableSyncWithLocation
          disableAuthentication
          // The data provider has already told the user of a failure. A tree reads its own rows.
          queryOptions={{ onError: undefined, enabled: !tree }}
          // The tab gives the title. The rest stands on the table's card, where List has no slots.
          title={false}
          actions={false}
          empty={false}
          pagination={false}
          component="div"
        >
          {/* Drawing waits until the request is sent, so the rows are often there for the first paint. */}
          <Deferred>
            {tree ? (
              <Suspense fallback={<LoadingLines />}>
                <TreeList resource={resource} parent={tree}>
                  {view}
                </TreeList>
              </Suspense>
            ) : (
              view
            )}
          </Deferred>
        </List>
      </DataProviderContext>
    </CanAccess>
  );
}
