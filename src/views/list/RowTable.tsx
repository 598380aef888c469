import Checkbox from '@mui/material/Checkbox';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableContainer from '@mui/material/TableContainer';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import { useListContext } from 'ra-core';
import type { ReactElement } from 'react';
import { can } from '../../access/permissions';
import { useSession } from '../../authProvider/session';
import { useSay } from '../../i18n/say';
import type { Resource, Row } from '../../manifest/resource';
import { ColumnHeading } from './ColumnHeading';
import type { Column } from './columns';
import { RowButtons } from './RowButtons';
import type { RowAction } from './useRowActions';
import { useSelectedRows } from './useSelectedRows';
import { watchOverflow } from './watchOverflow';

interface RowTableProps {
  readonly resource: Resource;
  readonly columns: readonly Column[];
  readonly actions: readonly RowAction[];
}

const table = {
  whiteSpace: 'nowrap',

  '& td': { maxWidth: { xs: 200, sm: 300 }, overflow: 'hidden', textOverflow: 'ellipsis' },
  // The actions stay in view, over a solid ground, while the other columns scroll under them.
  '& tr > :last-child': { position: 'sticky', right: 0, width: '1%', maxWidth: 'none', px: 1 },
  '& tr:not(:hover, .Mui-selected)': { bgcolor: 'background.paper' },
  '& td:last-child': {
    bgcolor: 'inherit',
    overflow: 'visible',
    textAlign: { xs: 'center', sm: 'left' },
  },
  '[data-more] > & tr > :last-child::before': {
    content: '""',
    position: 'absolute',
    inset: '0 100% -1px auto',
    width: 12,
    background: 'linear-gradient(to left, rgb(0 0 0 / 12%), transparent)',
    pointerEvents: 'none',
  },
};

export function RowTable({ resource, columns, actions }: RowTableProps): ReactElement {
  const say = useSay();
  const { data, error, isPlaceholderData, onSelect, onToggleItem } = useListContext<Row>();
  const rows = error ? [] : (data ?? []);
  const selected = useSelectedRows();
  const selectable = can(useSession().viewer, 'delete', resource);
  return (
    <TableContainer ref={watchOverflow} aria-busy={isPlaceholderData}>
      <Table aria-label={say(resource.menu.label)} sx={table}>
        <TableHead>
          <TableRow>
            {selectable && (
              <TableCell padding="checkbox">
                <Checkbox
                  disabled={rows.length === 0}
                  checked={selected.length > 0 && selected.length === rows.length}
                  indeterminate={selected.length > 0 && selected.length < rows.length}
                  onChange={(_, all) => onSelect(all ? rows.map(({ id }) => id) : [])}
                  slotProps={{ input: { 'aria-label': say(['全选本页', 'Select this page']) } }}
                />
              </TableCell>
            )}
            {columns.map((column) => (
              <ColumnHeading key={column.name} resource={resource} column={column} />
            ))}
            <TableCell align="center">{say(['操作', 'Actions'])}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.map((row) => (
            <TableRow key={row.id} hover selected={selected.includes(row)}>
              {selectable && (
                <TableCell padding="checkbox">
                  <Checkbox
                    checked={selected.includes(row)}
                    onChange={() => onToggleItem(row.id)}
                    slotProps={{
                      input: {
                        'aria-label': say([`选择${row.displayName}`, `Select ${row.displayName}`]),
                      },
                    }}
                  />
                </TableCell>
              )}
              {columns.map(({ name, numeric, text, display }) => (
                <TableCell
                  key={name}
                  align={numeric ? 'right' : 'left'}
                  title={text(row, say)}
                  style={{ fontWeight: name === resource.title ? 500 : undefined }}
                >
                  {display ? display(row) : text(row, say)}
                </TableCell>
              ))}
              <TableCell>
                <RowButtons row={row} actions={actions} />
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
