import UnfoldMore from '@mui/icons-material/UnfoldMore';
import TableCell from '@mui/material/TableCell';
import TableSortLabel from '@mui/material/TableSortLabel';
import { useListSortContext } from 'ra-core';
import type { ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import type { Column } from './columns';

export function ColumnHeading({ column }: { readonly column: Column }): ReactElement {
  const { name, label, sortable, numeric } = column;
  const say = useSay();
  const { sort, setSort } = useListSortContext();
  const active = sort.field === name;
  const direction = active && sort.order === 'DESC' ? 'desc' : 'asc';
  const order = active && direction === 'asc' ? 'DESC' : 'ASC';
  return (
    <TableCell align={numeric ? 'right' : 'left'} sortDirection={active && direction}>
      {sortable ? (
        <TableSortLabel
          active={active}
          IconComponent={active ? undefined : UnfoldMore}
          sx={{ '& svg': { fontSize: 14, opacity: 0.45 } }}
          direction={direction}
          onClick={() => setSort({ field: name, order })}
        >
          {say(label)}
        </TableSortLabel>
      ) : (
        say(label)
      )}
    </TableCell>
  );
}
