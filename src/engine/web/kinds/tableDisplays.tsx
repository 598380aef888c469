// The rows of a child table, in a list and on their parent's page.
import type { ReactElement } from 'react';
import { rowsIn, type TableField } from '../../core/childTable';
import { applies } from '../../core/record';
import { useViewer } from '../api/providers';
import { useSay } from '../i18n/say';
import { PlainTable } from '../widgets/PlainTable';
import { cellOf, FieldValue, plainText, rendererOf } from '.';
import { joined, type Cell } from './renderer';
import { shownFields } from './shownFields';

/** Each row by the first thing that it says. */
export function TableSummary({ field, value }: Cell<TableField>): string {
  const say = useSay();
  const columns = shownFields({ fields: field.columns }, useViewer());
  const firsts = rowsIn(value).flatMap(
    (row) => columns.map((column) => plainText(cellOf(row, ...column), say)).find(Boolean) ?? [],
  );
  return joined(firsts, say);
}

export function TableDetail({ field, value }: Cell<TableField>): ReactElement {
  const rows = rowsIn(value);
  const columns = shownFields({ fields: field.columns }, useViewer())
    .filter(([, column]) => rows.some((row) => applies(column, row)))
    .map(([name, column]) => ({
      title: column.label,
      align: rendererOf(column).numeric ? ('right' as const) : undefined,
      wide: column.kind === 'longText',
      cell: (row: (typeof rows)[number]) => (
        <FieldValue inDetail cell={cellOf(row, name, column)} />
      ),
    }));
  return <PlainTable label={field.label} columns={columns} rows={rows} />;
}
