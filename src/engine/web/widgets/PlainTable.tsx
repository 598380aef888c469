import { TableContainer } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { DataTable } from 'react-admin';
import type { Label } from '@/config';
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
  /** What a screen reader calls the table. */
  readonly label?: Label;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
}

/** Rows that are at hand already, with no ticks or sorting. They need no ids. */
export function PlainTable<Row>({ label, columns, rows }: PlainTableProps<Row>): ReactElement {
  const say = useSay();
  return (
    <TableContainer tabIndex={0} role={label && 'region'} aria-label={label && say(label)}>
      <DataTable
        aria-label={label && say(label)}
        // react-admin demands a name, though it fetches nothing here.
        resource="rows"
        data={rows.map((row, id) => ({ id, row }))}
        total={rows.length}
        isPending={false}
        empty={null}
        bulkActionButtons={false}
        rowClick={false}
      >
        {columns.map(({ title, align, wide, cell }) => (
          <DataTable.Col<{ row: Row }>
            key={title[1]}
            label={say(title)}
            align={align}
            sx={wide ? WIDE : undefined}
            render={({ row }) => cell(row) ?? '–'}
          />
        ))}
      </DataTable>
    </TableContainer>
  );
}
