import { TableContainer, useTheme } from '@mui/material';
import DefaultPropsProvider from '@mui/material/DefaultPropsProvider';
import {
  createContext,
  lazy,
  Suspense,
  useContext,
  useMemo,
  type ReactElement,
  type ReactNode,
} from 'react';
import {
  DataTable,
  DataTableBody,
  DataTableHead,
  DataTableRow,
  StoreContextProvider,
  useDataTableCallbacksContext,
  useDataTableRenderContext,
  useDataTableSelectedIdsContext,
  useListContext,
  useRecordContext,
  type DataTableBodyProps,
  type DataTableHeadProps,
  type DataTableRowProps,
} from 'react-admin';
import { bulkRights } from '../../core/actions';
import { sortsQuickly } from '../../core/large';
import { can } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import type { Totals } from '../../core/wire';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { useNarrow } from '../widgets/useNarrow';
import { ColumnToggles, passEscapeToMenu, type ColumnChoice } from './columnChoice';
import type { Column } from './columns';
import { RowButtons, type RowAction } from './rowActions';

const TotalsRow = lazy(() => import('./TotalsRow'));

/** DataTable drops its headings and its columns menu when it has no rows, so it gets this one. */
const UNDRAWN_ROW = { id: 0 } as Row;

/** A ref for a box that scrolls sideways. The box has `data-more` while content lies to its right. */
export function watchOverflow(box: HTMLElement | null): (() => void) | undefined {
  if (!box) {
    return undefined;
  }
  const mark = (): void => {
    // A zoomed page may stop a fraction of a pixel short of the end.
    box.toggleAttribute('data-more', box.scrollWidth - box.clientWidth - box.scrollLeft > 1);
  };
  const observer = new ResizeObserver(mark);
  [box, ...box.children].forEach((element) => observer.observe(element));
  box.addEventListener('scroll', mark);
  return () => {
    observer.disconnect();
    box.removeEventListener('scroll', mark);
  };
}

/** After a failed refetch the list still holds its old rows, which must not be shown. */
function useRows(): Row[] {
  const { data = [], error } = useListContext<Row>();
  return error ? [] : data;
}

/** The ticked rows of the page on show. Ticks on other pages are left out, as the user cannot see them. */
export function useSelectedRows(): Row[] {
  const { selectedIds } = useListContext<Row>();
  return useRows().filter(({ id }) => selectedIds.includes(id));
}

/** `useCanAccess` answers a render late, and the columns would jump aside for the ticks. */
export function useBulkRights(resource: Resource): string[] {
  const viewer = useViewer();
  return bulkRights(resource).filter((right) => can(viewer, right, resource));
}

// react-admin's own ticks cannot show a partly ticked page, and under MUI 9 a row's has no label.
function PageTick(): ReactElement {
  const say = useSay();
  const { onSelect } = useListContext<Row>();
  const rows = useRows();
  const ticked = useSelectedRows().length;
  return (
    <label>
      <input
        type="checkbox"
        aria-label={say(['全选本页', 'Select this page'])}
        disabled={rows.length === 0}
        checked={ticked > 0 && ticked === rows.length}
        ref={(box) => {
          if (box) {
            box.indeterminate = ticked > 0 && ticked < rows.length;
          }
        }}
        onChange={({ target }) => onSelect(target.checked ? rows.map(({ id }) => id) : [])}
      />
    </label>
  );
}

function RowTick({ row: { id, displayName } }: { readonly row: Row }): ReactElement {
  const say = useSay();
  const { handleToggleItem } = useDataTableCallbacksContext();
  return (
    <label>
      <input
        type="checkbox"
        aria-label={say([`选择${displayName}`, `Select ${displayName}`])}
        checked={useDataTableSelectedIdsContext()?.includes(id)}
        // Only a click says whether Shift is down, which ticks a run of rows.
        onClick={(event) => handleToggleItem?.(id, event)}
        onChange={() => undefined}
      />
    </label>
  );
}

/** Uses a sort's tooltip as its ARIA description. As its label, it is read out before every cell. */
function Head(props: DataTableHeadProps): ReactElement {
  const { components } = useTheme();
  // The provider replaces the theme's defaults, so those that a heading needs are repeated.
  const defaults = useMemo(
    () => ({
      MuiButtonBase: components?.MuiButtonBase?.defaultProps,
      MuiTableSortLabel: components?.MuiTableSortLabel?.defaultProps,
      MuiTooltip: { ...components?.MuiTooltip?.defaultProps, describeChild: true },
    }),
    [components],
  );
  return (
    <DefaultPropsProvider value={defaults}>
      <DataTableHead {...props} />
    </DefaultPropsProvider>
  );
}

function BodyRow(props: DataTableRowProps): ReactNode {
  const row = useRecordContext<Row>();
  const ticked = useDataTableSelectedIdsContext();
  return (
    row !== UNDRAWN_ROW && <DataTableRow {...props} selected={ticked?.includes(row?.id ?? 0)} />
  );
}

function Body(props: DataTableBodyProps): ReactElement {
  return <DataTableBody {...props} row={BodyRow} />;
}

/** DataTable takes its foot as a component, and hands it nothing of ours. */
const FootContext = createContext<ReactNode>(null);

function Foot(): ReactElement {
  return <Suspense>{useContext(FootContext)}</Suspense>;
}

interface ValueColumnProps {
  readonly resource: Resource;
  readonly column: Column;
}

/** DataTable draws each child as a heading, as a cell of each row, and in the columns menu. */
function ValueColumn({ resource, column }: ValueColumnProps): ReactNode {
  const { name, label, numeric, sortable, text, display } = column;
  const say = useSay();
  const place = useDataTableRenderContext();
  const row = useRecordContext<Row>();
  const { sort, total = 0 } = useListContext<Row>();
  const shared = { source: name, align: numeric ? 'right' : undefined } as const;
  if (place === 'header') {
    const sorted = sort.field === name;
    return (
      <DataTable.Col
        {...shared}
        label={say(label)}
        disableSort={!sortable || !(sorted || sortsQuickly(resource, name, total))}
        sortDirection={sorted && (sort.order === 'DESC' ? 'desc' : 'asc')}
      />
    );
  }
  if (place !== 'data' || !row) {
    return null;
  }
  const plain = text(row, say);
  return (
    <DataTable.Col
      {...shared}
      className={name === resource.title ? 'value title' : 'value'}
      title={plain}
      render={display ?? (() => plain)}
    />
  );
}

export interface ListTableProps {
  readonly resource: Resource;
  readonly columns: ColumnChoice;
  readonly actions: readonly RowAction[];
}

export function ListTable({ resource, columns, actions }: ListTableProps): ReactElement {
  const say = useSay();
  const list = useListContext<Row>();
  const { totals } = (list.meta ?? {}) as { totals?: Totals };
  const rows = useRows();
  const data = rows.length > 0 ? rows : [UNDRAWN_ROW];
  const selectable = useBulkRights(resource).length > 0;
  const narrow = useNarrow();
  const optional = columns.all.filter((column) => column.optional).map(({ name }) => name);
  const foot = totals && rows.length > 0 && (
    <TotalsRow resource={resource} totals={totals} columns={columns.visible} ticked={selectable} />
  );
  return (
    <TableContainer
      ref={watchOverflow}
      aria-busy={list.isPlaceholderData}
      onKeyDown={(event) => passEscapeToMenu(columns, event)}
    >
      <StoreContextProvider value={columns.store}>
        <FootContext value={foot}>
          <DataTable<Row>
            aria-label={say(resource.menu.label)}
            data={data}
            total={data.length}
            isPending={false}
            {...(columns.menuWanted && { storeKey: columns.storeKey, hiddenColumns: optional })}
            head={Head}
            body={Body}
            foot={Foot}
            rowClick={false}
            bulkActionButtons={false}
          >
            {/* First, since the menu is keyed by place: further on it would lose the focus at each toggle. */}
            <ColumnToggles choice={columns} />
            {selectable && (
              <DataTable.Col<Row>
                className="tick"
                padding="checkbox"
                label={<PageTick />}
                render={(row) => <RowTick row={row} />}
              />
            )}
            {columns.visible.map((column) => (
              <ValueColumn key={column.name} resource={resource} column={column} />
            ))}
            <DataTable.Col<Row>
              className="actions"
              // A label that is no string keeps the column out of the columns menu.
              label={<>{say(['操作', 'Actions'])}</>}
              render={(row) => <RowButtons row={row} actions={actions} narrow={narrow} />}
            />
          </DataTable>
        </FootContext>
      </StoreContextProvider>
    </TableContainer>
  );
}
