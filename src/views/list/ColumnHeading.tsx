import UnfoldMore from '@mui/icons-material/UnfoldMore';
import TableCell from '@mui/material/TableCell';
import TableSortLabel from '@mui/material/TableSortLabel';
import { useListContext } from 'ra-core';
import type { ReactElement } from 'react';
import { useSay } from '../../i18n/say';
import { sortsQuickly } from '../../manifest/large';
import type { Resource } from '../../manifest/resource';
import type { Column } from './columns';

interface ColumnHeadingProps {
  readonly resource: Resource;
  readonly column: Column;
}

export function ColumnHeading({ resource, column }: ColumnHeadingProps): ReactElement {
  const { name, label, numeric } = column;
  const say = useSay();
  const { sort, setSort, total = 0 } = useListContext();
  const active = sort.field === name;
  const sortable = column.sortable && (active || sortsQuickly(resource, name, total));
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
