import Add from '@mui/icons-material/Add';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import InboxOutlined from '@mui/icons-material/InboxOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import { DataProviderContext, ListBase, useListContext, type SortPayload } from 'ra-core';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { DEFAULT_PAGE_SIZE } from '../../../config/constants';
import { grantsFor } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import { useApi, useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { ImportButton } from '../import/ImportButton';
import { LoadFailure } from '../LoadFailure';
import { NotPermitted } from '../NotPermitted';
import { Deferred } from '../widgets/Deferred';
import { Pagination } from '../widgets/Pagination';
import { Permitted } from '../widgets/Permitted';
import { LoadingLines, Placeholder } from '../widgets/Placeholder';
import { TableToolbar } from '../widgets/TableToolbar';
import { useColumns } from '../widgets/useColumns';
import { useNarrow } from '../widgets/useNarrow';
import { generatedColumns } from './columns';
import { DeleteReport, useDeleteRows } from './deletion';
import { RowTable, useSelectedRows } from './ListTable';
import { ListExport } from './ListToolbar';
import { useRowActions } from './rowActions';
import { listProvider } from './rowSource';
import { searchableFields, SearchCard, useFilters, useStartingFilters } from './SearchCard';
import { useOpener } from './useOpener';

/** Says why the table has no rows, when it has none. */
export function ListStatus(): ReactNode {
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

interface ListViewProps {
  readonly resource: Resource;
  /** The filters that the address brought. They are shown even if the manifest has no such filter. */
  readonly linkedFilters: readonly string[];
}

export function ListView({ resource, linkedFilters }: ListViewProps): ReactElement {
  const say = useSay();
  const viewer = useViewer();
  const { total, error, refetch } = useListContext<Row>();
  const selected = useSelectedRows();
  const { AddButton, Toolbar, allows, columns: adapt } = useExtension();
  const deletable = selected.filter((row) => allows?.('delete', row) ?? true);
  const generated = generatedColumns(resource, viewer);
  const columns = useColumns(adapt?.(generated) ?? generated);
  const searchFields = searchableFields(resource, viewer, linkedFilters);
  // On a phone the search card would fill the screen before the first row.
  const [searchShown, setSearchShown] = useState(!useNarrow());
  const { open, dialog } = useOpener(resource);
  const { deleteRows, report, dismissReport } = useDeleteRows(resource);
  const { actions, finding, overlay } = useRowActions(resource, open, deleteRows);
  const search = { shown: searchShown, toggle: () => setSearchShown(!searchShown) };
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5 }}>
      {searchFields.length > 0 && (
        <SearchCard resource={resource} fields={searchFields} hidden={!searchShown} />
      )}
      <Paper sx={{ p: { xs: 1.5, sm: 2 } }}>
        <TableToolbar
          search={searchFields.length > 0 ? search : undefined}
          onRefresh={() => void refetch()}
          columns={columns}
        >
          <Permitted to={grantsFor(resource, 'create')}>
            {AddButton && <AddButton />}
            {AddButton === undefined && (
              <Button
                variant="contained"
                startIcon={<Add />}
                onClick={() => open({ page: 'create' })}
              >
                {say(['新增', 'Add'])}
              </Button>
            )}
          </Permitted>
          {finding.map(({ label, run }) => (
            <Button key={label[1]} variant="contained" onClick={run}>
              {say(label)}
            </Button>
          ))}
          {Toolbar && <Toolbar selected={selected} />}
          <Permitted to={grantsFor(resource, 'delete')}>
            <Button
              variant="outlined"
              color="error"
              startIcon={<DeleteOutlined />}
              disabled={deletable.length === 0}
              sx={{ '&:disabled': { display: { xs: 'none', sm: 'inline-flex' } } }}
              onClick={() => void deleteRows(deletable)}
            >
              {say(['批量删除', 'Delete selected'])}
              {deletable.length > 0 && ` (${deletable.length})`}
            </Button>
          </Permitted>
          {resource.import && (
            <Permitted to={grantsFor(resource, 'create')}>
              <ImportButton resource={resource} />
            </Permitted>
          )}
          <ListExport resource={resource} columns={columns} />
        </TableToolbar>
        {report && <DeleteReport report={report} onClose={dismissReport} />}
        <RowTable resource={resource} columns={columns.visible} actions={actions} />
        <ListStatus />
        {!error && Boolean(total) && (
          <Deferred>
            <Pagination />
          </Deferred>
        )}
      </Paper>
      {dialog}
      {overlay}
    </Box>
  );
}

function sortOf({ list: { order } }: Resource): SortPayload {
  return { field: order.slice(1), order: order.startsWith('-') ? 'DESC' : 'ASC' };
}

export function ListScreen({ resource }: { readonly resource: Resource }): ReactElement {
  const extension = useExtension();
  const api = useApi();
  const provider = useMemo(
    () => listProvider(api, resource, extension),
    [api, resource, extension],
  );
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
