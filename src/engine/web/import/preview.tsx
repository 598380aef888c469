// What the preview of every import is made of.
import { Alert, Box, Button, type AlertProps, type ButtonProps } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Label, Tone } from '@/config';
import type { RowProblem } from '../../core/wire';
import { useSay } from '../i18n/say';
import { PagedTable, PLACE_COLUMNS, Wrapped } from './PagedTable';

export interface OutcomeLook {
  readonly label: Label;
  readonly tone: Tone;
}

export function countOutcomes<Outcome>(
  rows: readonly { readonly outcome: Outcome }[],
  ...outcomes: Outcome[]
): number {
  return rows.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

const tiles = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr 1fr', sm: 'repeat(auto-fit, minmax(120px, 1fr))' },
  gap: 1.5,
  m: 0,
  '& > div': { px: 2, py: 1.25, border: 1, borderColor: 'divider', borderRadius: 1 },
  '& dt': { typography: 'body2', color: 'text.secondary' },
  '& dd': { m: 0, fontSize: 24, fontWeight: 600 },
};

interface TilesProps {
  readonly counts: readonly (readonly [OutcomeLook, number])[];
  readonly withProblems: number;
}

/** How many of a file's rows go each way. */
export function Tiles({ counts, withProblems }: TilesProps): ReactElement {
  const say = useSay();
  const tile = (label: Label, count: number): ReactElement => (
    <div key={label[1]}>
      <dt>{say(label)}</dt>
      <dd>{count}</dd>
    </div>
  );
  return (
    <Box component="dl" sx={tiles}>
      {counts.map(([{ label }, count]) => tile(label, count))}
      {tile(['有问题', 'With problems'], withProblems)}
    </Box>
  );
}

/** The button at the end of an alert. */
export function AlertButton({ label, ...props }: ButtonProps & { label: Label }): ReactElement {
  const say = useSay();
  return (
    <Button color="inherit" size="small" sx={{ whiteSpace: 'nowrap' }} {...props}>
      {say(label)}
    </Button>
  );
}

/** A remark on the preview, which a screen reader does not announce as an alert. */
export function Note({ text, ...props }: AlertProps & { text: Label }): ReactElement {
  const say = useSay();
  return (
    <Alert role="note" {...props}>
      {say(text)}
    </Alert>
  );
}

/** What the reader could make nothing of, and what is imported but wants a second look. */
export function Warnings({ warnings }: { readonly warnings: readonly RowProblem[] }): ReactNode {
  return (
    warnings.length > 0 && (
      <Alert role="note" severity="warning" sx={{ overflowWrap: 'anywhere' }}>
        {warnings.map(({ message }) => (
          <div key={message}>{message}</div>
        ))}
      </Alert>
    )
  );
}

interface ProblemTableProps<Item> {
  readonly problems: readonly Item[];
  /** A way out, offered after a problem's message. */
  readonly remedy?: (problem: Item) => ReactNode;
  /** What to do about them all. */
  readonly children: ReactNode;
}

export function ProblemTable<Item extends RowProblem>(
  props: ProblemTableProps<Item>,
): ReactElement {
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
