import Box from '@mui/material/Box';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableContainer from '@mui/material/TableContainer';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import Typography from '@mui/material/Typography';
import { ListPaginationContext, usePaginationState } from 'ra-core';
import { useId, type ReactElement, type ReactNode } from 'react';
import { DEFAULT_PAGE_SIZE } from '../../../config/constants';
import type { Label } from '../../../config/label';
import type { SheetPlace } from '../../core/wire/import';
import { useSay } from '../i18n/say';
import { Pagination } from '../widgets/Pagination';

interface PagedTableProps<Item> {
  readonly title: Label;
  readonly items: readonly Item[];
  readonly columns: readonly (readonly [heading: Label, cell: (item: Item) => ReactNode])[];
  /** Between the title and the table. */
  readonly children?: ReactNode;
}

/** Where in the file an item stands. */
export const PLACE_COLUMNS: PagedTableProps<SheetPlace>['columns'] = [
  [['工作表', 'Sheet'], ({ sheet }) => sheet],
  [['行', 'Row'], ({ row }) => row],
];

const wrapped = {
  minWidth: 160,
  py: 0.75,
  whiteSpace: 'normal',
  overflowWrap: 'anywhere',
  '& button': { whiteSpace: 'normal', height: 'auto' },
};

/** For a cell of more than a line. */
export function Wrapped({ children }: { readonly children: ReactNode }): ReactElement {
  return <Box sx={wrapped}>{children}</Box>;
}

/** A titled table that draws one page of its items, however many there are. Nothing for none. */
export function PagedTable<Item>(props: PagedTableProps<Item>): ReactNode {
  const { title, items, columns, children } = props;
  const say = useSay();
  const id = useId();
  const paging = usePaginationState({ perPage: DEFAULT_PAGE_SIZE });
  const { perPage } = paging;
  const total = items.length;
  const page = Math.min(paging.page, Math.ceil(total / perPage));
  const start = (page - 1) * perPage;
  if (total === 0) {
    return null;
  }
  return (
    <div>
      <Typography id={id} variant="h3" component="h2" sx={{ mb: 1 }}>
        {say(title)}
      </Typography>
      {children}
      <TableContainer tabIndex={0} role="region" aria-labelledby={id}>
        <Table aria-labelledby={id} sx={{ whiteSpace: 'nowrap' }}>
          <TableHead>
            <TableRow>
              {columns.map(([heading]) => (
                <TableCell key={heading[1]}>{say(heading)}</TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {items.slice(start, start + perPage).map((item, index) => (
              <TableRow key={start + index}>
                {columns.map(([heading, cell]) => (
                  <TableCell key={heading[1]}>{cell(item)}</TableCell>
                ))}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </TableContainer>
      {total > Math.min(perPage, DEFAULT_PAGE_SIZE) && (
        <ListPaginationContext value={{ ...paging, page, total, isPending: false, resource: '' }}>
          <Pagination />
        </ListPaginationContext>
      )}
    </div>
  );
}
