import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { usePaginationState } from 'react-admin';
import { DEFAULT_PAGE_SIZE, type Label } from '@/config';
import type { SheetPlace } from '../../core/wire';
import { useSay } from '../i18n/say';
import { Pager } from '../widgets/Pagination';
import { PlainTable } from '../widgets/PlainTable';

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
      <Typography variant="h3" component="h2" sx={{ mb: 1 }}>
        {say(title)}
      </Typography>
      {children}
      <PlainTable
        label={title}
        columns={columns.map(([heading, cell]) => ({
          title: heading,
          cell: (item: Item) => cell(item) ?? '',
        }))}
        rows={items.slice(start, start + perPage)}
      />
      {total > Math.min(perPage, DEFAULT_PAGE_SIZE) && <Pager {...paging} total={total} />}
    </div>
  );
}
