import Add from '@mui/icons-material/Add';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import { useListContext } from 'ra-core';
import { useState, type ReactElement } from 'react';
import { grantsFor } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import { useViewer } from '../api/providers';
import { ExportButton } from '../export/ExportButton';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { ImportButton } from '../import/ImportButton';
import { Deferred } from '../widgets/Deferred';
import { Pagination } from '../widgets/Pagination';
import { Permitted } from '../widgets/Permitted';
import { TableToolbar } from '../widgets/TableToolbar';
import { useColumns } from '../widgets/useColumns';
import { useNarrow } from '../widgets/useNarrow';
import { columnsOf } from './columns';
import { DeleteReport } from './DeleteReport';
import { ListStatus } from './ListStatus';
import { RowTable } from './RowTable';
import { SearchCard } from './SearchCard';
import { searchFieldsOf } from './searchFields';
import { useDeleteRows } from './useDeleteRows';
import { useOpener } from './useOpener';
import { useRowActions } from './useRowActions';
import { useSelectedRows } from './useSelectedRows';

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
  const generated = columnsOf(resource, viewer);
  const columns = useColumns(adapt?.(generated) ?? generated);
  const searchFields = searchFieldsOf(resource, viewer, linkedFilters);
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
          <ExportButton resource={resource} columns={columns} />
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
