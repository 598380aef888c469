import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableContainer from '@mui/material/TableContainer';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import type { ReactElement, ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';

const WIDE = { whiteSpace: 'normal', width: '100%', minWidth: 260 };

export interface Column<Row> {
  readonly title: Label;
  readonly align?: 'right';
  /** Takes the width that is left, and wraps. */
  readonly wide?: boolean;
  readonly cell: (row: Row) => ReactNode;
}

interface PlainTableProps<Row> {
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
}

/** A short table with no paging or sorting. */
export function PlainTable<Row>({ columns, rows }: PlainTableProps<Row>): ReactElement {
  const say = useSay();
  return (
    <TableContainer tabIndex={0}>
      <Table size="small" sx={{ whiteSpace: 'nowrap' }}>
        <TableHead>
          <TableRow>
            {columns.map(({ title, align }) => (
              <TableCell key={title[1]} align={align}>
                {say(title)}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.map((row, index) => (
            <TableRow key={index} hover>
              {columns.map(({ title, align, wide, cell }) => (
                <TableCell key={title[1]} align={align} sx={wide ? WIDE : undefined}>
                  {cell(row) ?? '–'}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
