import { TableCell, TableFooter, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import type { Resource, Row } from '../../core/resource';
import type { Totals } from '../../core/wire';
import { useSay } from '../i18n/say';
import type { Column } from './columns';

interface TotalsRowProps {
  readonly resource: Resource;
  readonly totals: Totals;
  readonly columns: readonly Column[];
  /** Whether a column of ticks stands before them. */
  readonly ticked: boolean;
}

const look = {
  '& td, & th': { typography: 'body2', fontWeight: 600, color: 'text.primary' },
  '& tr': { bgcolor: 'grey.50' },
  fontVariantNumeric: 'tabular-nums',
};

/** DataTable's foot: the totals of all the rows that match, on whatever page. */
export default function TotalsRow(props: TotalsRowProps): ReactElement | null {
  const { resource, totals, columns, ticked } = props;
  const say = useSay();
  const first = columns.findIndex(({ name }) => name in totals);
  if (first < 0) {
    return null;
  }
  const unit = resource.fields[resource.list.totalsWithin ?? '']?.label;
  const isMixed = unit && Object.values(totals).every((total) => total === null);
  const heading = say(
    isMixed
      ? [`合计（请先筛选一种${unit[0]}）`, `Total (filter by one ${unit[1].toLowerCase()} first)`]
      : ['合计', 'Total'],
  );
  const before = first + Number(ticked);
  return (
    <TableFooter sx={look}>
      <TableRow>
        {before > 0 && (
          <TableCell component="th" scope="row" colSpan={before}>
            {heading}
          </TableCell>
        )}
        {columns.slice(first).map(({ name, display }) => (
          <TableCell key={name} align="right">
            {name in totals && display?.(totals as Row)}
          </TableCell>
        ))}
        <TableCell className="actions">{before === 0 && heading}</TableCell>
      </TableRow>
    </TableFooter>
  );
}
