import TableContainer from '@mui/material/TableContainer';
import { useListContext } from 'ra-core';
import type { ReactElement } from 'react';
import { can } from '../../core/permissions';
import type { Resource, Row } from '../../core/resource';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { useNarrow } from '../widgets/useNarrow';
import { ColumnHeading } from './ColumnHeading';
import type { Column } from './columns';
import { Grid } from './Grid';
import { RowButtons, type RowAction } from './rowActions';
import { Tick } from './Tick';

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

/** The ticked rows of the page on show. One ticked elsewhere is never acted on unseen. */
export function useSelectedRows(): Row[] {
  const { data = [], selectedIds, error } = useListContext<Row>();
  return error ? [] : data.filter(({ id }) => selectedIds.includes(id));
}

interface RowTableProps {
  readonly resource: Resource;
  readonly columns: readonly Column[];
  readonly actions: readonly RowAction[];
}

export function RowTable({ resource, columns, actions }: RowTableProps): ReactElement {
  const say = useSay();
  const { data, error, isPlaceholderData, onSelect, onToggleItem } = useListContext<Row>();
  const rows = error ? [] : (data ?? []);
  const selected = useSelectedRows();
  const selectable = can(useViewer(), 'delete', resource);
  const narrow = useNarrow();
  return (
    <TableContainer ref={watchOverflow} aria-busy={isPlaceholderData}>
      <Grid aria-label={say(resource.menu.label)}>
        <thead>
          <tr>
            {selectable && (
              <th scope="col" className="tick">
                <Tick
                  label={['全选本页', 'Select this page']}
                  disabled={rows.length === 0}
                  checked={selected.length > 0 && selected.length === rows.length}
                  mixed={selected.length > 0 && selected.length < rows.length}
                  onChange={(all) => onSelect(all ? rows.map(({ id }) => id) : [])}
                />
              </th>
            )}
            {columns.map((column) => (
              <ColumnHeading key={column.name} resource={resource} column={column} />
            ))}
            <th scope="col" className="actions">
              {say(['操作', 'Actions'])}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className={selected.includes(row) ? 'selected' : undefined}>
              {selectable && (
                <td className="tick">
                  <Tick
                    label={[`选择${row.displayName}`, `Select ${row.displayName}`]}
                    checked={selected.includes(row)}
                    onChange={() => onToggleItem(row.id)}
                  />
                </td>
              )}
              {columns.map(({ name, numeric, text, display }) => (
                <td
                  key={name}
                  className={name === resource.title ? 'title' : numeric ? 'numeric' : undefined}
                  title={text(row, say)}
                >
                  {display ? display(row) : text(row, say)}
                </td>
              ))}
              <td className="actions">
                <RowButtons row={row} actions={actions} narrow={narrow} />
              </td>
            </tr>
          ))}
        </tbody>
      </Grid>
    </TableContainer>
  );
}
