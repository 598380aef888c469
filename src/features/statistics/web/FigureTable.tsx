import UnfoldMore from '@mui/icons-material/UnfoldMore';
import {
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableFooter,
  TableHead,
  TableRow,
  TableSortLabel,
  Typography,
  type TableCellProps,
} from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-admin';
import { useSay } from '@/engine/web/i18n/say';
import { watchOverflow } from '@/engine/web/list/ListTable';
import { addressBelow, kindLabel, lineName } from './drill';
import type { Figure, Numbers } from './figures';
import { FigureValue } from './FigureValue';
import type { Line, Shown } from './report';
import { TOTAL } from './wording';

interface FigureTableProps extends Shown {
  readonly onOrder: (order: string) => void;
  /** `line` is undefined for a click in the total row. */
  readonly onCases: (figure: Figure, line?: Line) => void;
}

const table = {
  borderCollapse: 'separate',
  whiteSpace: 'nowrap',
  '& :is(th, td)': { px: 1, py: 0.5 },
  '& thead th': { height: 36, whiteSpace: 'normal', wordBreak: 'keep-all', lineHeight: 1.3 },
  // A group's name stays in view while any of its columns does.
  '& [scope=colgroup] > span': {
    position: 'sticky',
    left: { xs: 120, sm: 'calc(var(--names) + 8px)' },
    right: 32,
    display: 'inline-block',
  },
  '& tbody tr:not(:hover)': { bgcolor: 'background.paper' },
  '& tfoot tr': { bgcolor: '#f7f8fa' },
  '& tfoot :is(th, td)': { typography: 'subtitle2', color: 'text.primary' },
  '& .section-start': { borderLeft: 1, borderLeftColor: 'divider' },
  // The names stay in view while the figures scroll under them.
  '& .name': {
    position: 'sticky',
    left: 0,
    zIndex: 1,
    minWidth: { xs: 112, sm: 'var(--names)' },
    whiteSpace: 'normal',
    overflowWrap: 'anywhere',
    boxShadow: '1px 0 #e6e9ee',
  },
  '& :is(tbody, tfoot) .name': { bgcolor: 'inherit' },
  '& .MuiTableSortLabel-icon': { fontSize: 14, opacity: 0.45, mx: 0.25 },
};

export function FigureTable({ request, report, onOrder, onCases }: FigureTableProps): ReactElement {
  const say = useSay();
  const { view, selection } = request;
  const { by, order } = selection;
  const { sections } = report.layout;
  const columns = sections.flatMap(({ figures }) =>
    figures.map((figure, index) => ({
      figure,
      className: index === 0 ? 'section-start' : undefined,
    })),
  );

  const heading = (key: string, text: string, cell: TableCellProps): ReactElement => {
    const direction = order === key ? 'asc' : order === `-${key}` && 'desc';
    // The first click sorts names in ascending order, and numbers in descending order.
    const descend = direction ? direction === 'asc' : key !== 'name';
    return (
      <TableCell key={key} sortDirection={direction} {...cell}>
        <TableSortLabel
          active={direction !== false}
          direction={direction || undefined}
          IconComponent={direction ? undefined : UnfoldMore}
          onClick={() => onOrder(descend ? `-${key}` : key)}
        >
          {text}
        </TableSortLabel>
      </TableCell>
    );
  };
  const cells = (numbers: Numbers, line?: Line): ReactElement[] =>
    columns.map(({ figure, className }) => (
      <TableCell key={figure.key} align="right" className={className}>
        <FigureValue
          figure={figure}
          value={figure.read(numbers)}
          onCases={() => onCases(figure, line)}
        />
      </TableCell>
    ));

  return (
    <TableContainer
      ref={watchOverflow}
      sx={{
        '--names': by === 'region' ? '120px' : '220px',
        '&[data-more]': { maskImage: 'linear-gradient(to left, transparent, #000 32px)' },
      }}
    >
      <Table aria-label={say(view.label)} sx={table}>
        <TableHead>
          <TableRow>
            {heading('name', say(kindLabel(by)), { rowSpan: 2, className: 'name' })}
            {sections.map(({ label, figures }) => (
              <TableCell
                key={label[0]}
                scope="colgroup"
                colSpan={figures.length}
                align="center"
                className="section-start"
              >
                <span>{say(label)}</span>
              </TableCell>
            ))}
          </TableRow>
          <TableRow>
            {columns.map(({ figure: { key, label, formula }, className }) =>
              heading(key, say(label), {
                align: 'right',
                className,
                title: formula && say(formula),
              }),
            )}
          </TableRow>
        </TableHead>
        <TableBody>
          {report.list.map((line) => {
            const below = addressBelow(view, selection, line);
            const name = say(lineName(line, by));
            return (
              <TableRow key={line.id} hover>
                <TableCell component="th" scope="row" className="name">
                  {below ? <Link to={below}>{name}</Link> : name}
                  {line.note && by !== 'region' && (
                    <Typography variant="caption" component="div" color="textSecondary">
                      {line.note}
                    </Typography>
                  )}
                </TableCell>
                {cells(line, line)}
              </TableRow>
            );
          })}
        </TableBody>
        <TableFooter>
          <TableRow>
            <TableCell component="th" scope="row" className="name">
              {say(TOTAL)}
            </TableCell>
            {cells(report.sum)}
          </TableRow>
        </TableFooter>
      </Table>
    </TableContainer>
  );
}
