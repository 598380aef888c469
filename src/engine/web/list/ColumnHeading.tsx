import ArrowDownward from '@mui/icons-material/ArrowDownward';
import UnfoldMore from '@mui/icons-material/UnfoldMore';
import { useListContext } from 'ra-core';
import type { ReactElement } from 'react';
import { sortsQuickly } from '../../core/large';
import type { Resource } from '../../core/resource';
import { useSay } from '../i18n/say';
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
  const direction = sort.order === 'DESC' ? 'descending' : 'ascending';
  const order = active && sort.order === 'ASC' ? 'DESC' : 'ASC';
  return (
    <th
      scope="col"
      className={numeric ? 'numeric' : undefined}
      aria-sort={active ? direction : undefined}
    >
      {sortable ? (
        <button type="button" className="sort" onClick={() => setSort({ field: name, order })}>
          {say(label)}
          {active ? <ArrowDownward /> : <UnfoldMore />}
        </button>
      ) : (
        say(label)
      )}
    </th>
  );
}
