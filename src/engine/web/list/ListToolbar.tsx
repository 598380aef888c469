import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import Search from '@mui/icons-material/Search';
import SearchOff from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import {
  Button,
  CanAccess,
  CreateButton,
  RefreshIconButton,
  TopToolbar,
  useListContext,
} from 'react-admin';
import { pathTo } from '../../core/paths';
import type { Resource, Row } from '../../core/resource';
import type { Query } from '../../core/wire/envelope';
import { useApi } from '../api/providers';
import { ExportButton } from '../export/ExportButton';
import type { ExportColumn, ExportJob, ExportTask } from '../export/runExport';
import { useExtension, type Extension } from '../extension';
import { useSay } from '../i18n/say';
import { ImportButton } from '../import/ImportButton';
import type { Say } from '../kinds/renderer';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import { ToolButton } from '../widgets/ToolButton';
import { ChooseColumnsButton, type ColumnChoice } from './columnChoice';
import type { Column } from './columns';
import { useSelectedRows } from './ListTable';
import type { ToolbarAction } from './rowActions';
import { pageReader } from './rowSource';

interface ListExportProps {
  readonly resource: Resource;
  readonly columns: ColumnChoice;
}

/** The columns on show, and the optional ones without which the file could not be imported again. */
function exportedColumns(
  resource: Resource,
  { all, visible }: ColumnChoice,
  { alsoExported }: Extension,
): Column[] {
  const isNeeded = ({ name, optional = false }: Column): boolean => {
    const field = resource.fields[name];
    const required = resource.import && field?.required && !field.computed;
    return optional && Boolean(required || alsoExported?.includes(name));
  };
  return [...new Set([...visible, ...all.filter(isNeeded)])];
}

function exportColumn({ label, numeric, text }: Column, say: Say): ExportColumn {
  return {
    heading: say(label),
    value(row) {
      const shown = text(row, say);
      return numeric && shown !== '' ? Number(shown) : shown;
    },
  };
}

/** Exports the list as it stands at the click: its columns, filters and order, and every page. */
function ListExport({ resource, columns }: ListExportProps): ReactElement {
  const say = useSay();
  const api = useApi();
  const list = useListContext<Row>();
  const extension = useExtension();
  const prepare = async (): Promise<ExportTask> => {
    // With `reveal` the server gives personal fields unmasked, and logs the call as an export.
    const filter = { ...(list.filterValues as Query), reveal: 'export' };
    const shown = { sort: list.sort, filter, meta: { quiet: true } };
    const job: ExportJob = {
      title: say(resource.label),
      columns: [
        ...exportedColumns(resource, columns, extension).map((column) => exportColumn(column, say)),
        ...(extension.exportColumns?.(say) ?? []),
      ],
      source: (pagination, signal) =>
        pageReader(api, resource, extension)({ ...shown, pagination, signal }),
    };
    const { runExport } = await import('../export/runExport');
    return { title: job.title, run: (signal, onProgress) => runExport(job, signal, onProgress) };
  };
  return <ExportButton prepare={prepare} />;
}

interface ListToolbarProps extends ListExportProps {
  readonly actions: readonly ToolbarAction[];
  readonly onDelete: (rows: readonly Row[]) => Promise<void>;
  /** Absent for a list with nothing to search by. */
  readonly search?: { readonly shown: boolean; readonly toggle: () => void };
}

/** react-admin's BulkDeleteButton would also delete ticks on other pages, and rows that may not go. */
function DeleteSelected({ onDelete }: Pick<ListToolbarProps, 'onDelete'>): ReactElement {
  const say = useSay();
  const { allows } = useExtension();
  const rows = useSelectedRows().filter((row) => allows?.('delete', row) ?? true);
  const count = rows.length > 0 ? ` (${rows.length})` : '';
  return (
    <Button
      label={say(['批量删除', 'Delete selected']) + count}
      variant="outlined"
      color="error"
      disabled={rows.length === 0}
      sx={{ '&:disabled': { display: { xs: 'none', sm: 'inline-flex' } } }}
      onClick={() => void onDelete(rows)}
    >
      <DeleteOutlined />
    </Button>
  );
}

export function ListToolbar(props: ListToolbarProps): ReactElement {
  const { resource, columns, actions, onDelete, search } = props;
  const say = useSay();
  const { AddButton, Toolbar } = useExtension();
  const selected = useSelectedRows();
  return (
    <TopToolbar>
      <CanAccess action="create">{AddButton && <AddButton />}</CanAccess>
      <AsOnDesktop>
        {AddButton === undefined && (
          <CreateButton
            label={say(['新增', 'Add'])}
            to={pathTo(resource, 'create')}
            variant="contained"
            scrollToTop={false}
          />
        )}
        {actions.map(({ label, run }) => (
          <Button key={label[1]} label={say(label)} variant="contained" onClick={run} />
        ))}
      </AsOnDesktop>
      {Toolbar && <Toolbar selected={selected} />}
      <CanAccess action="delete">
        <AsOnDesktop>
          <DeleteSelected onDelete={onDelete} />
        </AsOnDesktop>
      </CanAccess>
      {resource.import && (
        <CanAccess action="create">
          <ImportButton resource={resource} />
        </CanAccess>
      )}
      <ListExport resource={resource} columns={columns} />
      <Box sx={{ display: 'flex', gap: 0.5, ml: 'auto' }}>
        {search && (
          <ToolButton
            label={search.shown ? ['隐藏搜索', 'Hide search'] : ['显示搜索', 'Show search']}
            onClick={search.toggle}
          >
            {search.shown ? <SearchOff /> : <Search />}
          </ToolButton>
        )}
        <RefreshIconButton color="default" />
        <ChooseColumnsButton choice={columns} />
      </Box>
    </TopToolbar>
  );
}
