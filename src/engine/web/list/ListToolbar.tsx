import Search from '@mui/icons-material/Search';
import SearchOff from '@mui/icons-material/SearchOff';
import { Badge, Box } from '@mui/material';
import { lazy, Suspense, type ReactElement } from 'react';
import {
  Button,
  CanAccess,
  CreateButton,
  RefreshIconButton,
  TopToolbar,
  useListContext,
} from 'react-admin';
import type { Label } from '@/config';
import { pathTo } from '../../core/paths';
import { grantsFor } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import { useApi } from '../api/providers';
import { ExportButton } from '../export/ExportButton';
import type { ExportTask } from '../export/task';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { ImportButton } from '../import/ImportButton';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import { ToolButton } from '../widgets/ToolButton';
import { ChooseColumnsButton, type ColumnChoice } from './columnChoice';
import { useSelectedRows } from './ListTable';
import type { ToolbarAction } from './rowActions';
import { useFilters } from './SearchCard';

const ViewSwitch = lazy(() => import('../calendar/ViewSwitch'));

interface ListToolbarProps {
  readonly resource: Resource;
  readonly columns: ColumnChoice;
  readonly actions: readonly ToolbarAction[];
  /** Absent for a list with nothing to search by. */
  readonly search?: { readonly shown: boolean; readonly toggle: () => void };
}

/** While the search card is folded away, says how many filters are on. */
function SearchToggle({ shown, toggle }: NonNullable<ListToolbarProps['search']>): ReactElement {
  const [filters] = useFilters();
  // A range's two ends are one filter.
  const count = new Set(Object.keys(filters).map((name) => name.replace(/(From|To)$/, ''))).size;
  const show: Label =
    count > 0
      ? [`显示搜索（${count} 个条件）`, `Show search (${count} on)`]
      : ['显示搜索', 'Show search'];
  return (
    <ToolButton label={shown ? ['隐藏搜索', 'Hide search'] : show} onClick={toggle}>
      {shown ? (
        <SearchOff />
      ) : (
        <Badge badgeContent={count} color="primary">
          <Search />
        </Badge>
      )}
    </ToolButton>
  );
}

export function ListToolbar(props: ListToolbarProps): ReactElement {
  const { resource, columns, actions, search } = props;
  const say = useSay();
  const api = useApi();
  const list = useListContext<Row>();
  const extension = useExtension();
  const { AddButton, Toolbar } = extension;
  const selected = useSelectedRows();
  // A screen may list a resource with fewer rights than its manifest, which is all CanAccess knows.
  const offers = (right: string): boolean => grantsFor(resource, right).length > 0;
  const prepareExport = async (): Promise<ExportTask> =>
    (await import('./listExport')).listExport({
      api,
      resource,
      extension,
      columns,
      list,
      selected,
    });
  return (
    <TopToolbar>
      <CanAccess action="create">{AddButton && <AddButton />}</CanAccess>
      <AsOnDesktop>
        {AddButton === undefined && offers('create') && (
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
      {Toolbar && <Toolbar />}
      {resource.import && offers('create') && (
        <CanAccess action="create">
          <ImportButton resource={resource} />
        </CanAccess>
      )}
      <ExportButton prepare={prepareExport} />
      <Box sx={{ display: 'flex', gap: 0.5, ml: 'auto' }}>
        <Suspense>{resource.list.calendar && <ViewSwitch />}</Suspense>
        {search && <SearchToggle {...search} />}
        <RefreshIconButton color="default" />
        <ChooseColumnsButton choice={columns} />
      </Box>
    </TopToolbar>
  );
}
