import Box from '@mui/material/Box';
import type { ReactElement, ReactNode } from 'react';
import type { SheetPlace } from '../../core/wire/import';
import { PagedTable, PLACE_COLUMNS, Wrapped } from './PagedTable';

interface Problem extends SheetPlace {
  readonly column?: string;
  readonly message: string;
}

interface ProblemTableProps<Item> {
  readonly problems: readonly Item[];
  /** A way out, offered after a problem's message. */
  readonly remedy?: (problem: Item) => ReactNode;
  /** What to do about them all. */
  readonly children: ReactNode;
}

export function ProblemTable<Item extends Problem>(props: ProblemTableProps<Item>): ReactElement {
  const { problems, remedy, children } = props;
  const byColumn = [['列', 'Column'], ({ column }: Item) => column] as const;
  return (
    <PagedTable
      title={['有问题的行', 'Rows with problems']}
      items={problems}
      columns={[
        ...PLACE_COLUMNS,
        ...(problems.some(({ column }) => column) ? [byColumn] : []),
        [
          ['问题', 'Problem'],
          (problem) => (
            <Wrapped>
              {problem.message}
              {remedy?.(problem)}
            </Wrapped>
          ),
        ],
      ]}
    >
      <Box sx={{ mb: 1, typography: 'body2', color: 'text.secondary' }}>{children}</Box>
    </PagedTable>
  );
}
