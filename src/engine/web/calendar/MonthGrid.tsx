import Add from '@mui/icons-material/Add';
import { Box, ButtonBase } from '@mui/material';
import type { ReactElement } from 'react';
import { daysBetween, today } from '@/config';
import { useSay } from '../i18n/say';
import { barsIn, daysOf, eachDay, entriesIn, LANES, weeksIn, wholeWeeks, type Bar } from './month';
import { dayLabel, EntryButton, partCounts, WEEKDAYS, type MonthProps } from './parts';

const [NUMBER_HEIGHT, LANE_HEIGHT] = [30, 23];
const topOf = (lane: number): number => NUMBER_HEIGHT + lane * LANE_HEIGHT;

const look = {
  width: '100%',
  tableLayout: 'fixed',
  borderCollapse: 'collapse',
  typography: 'body2',
  '& th, & td': { border: 1, borderColor: 'divider', p: 0 },
  '& th': { height: 34, fontWeight: 600, bgcolor: 'grey.50' },
  '& td': { position: 'relative', height: topOf(LANES + 1) },
  '& td.outside': { bgcolor: 'grey.50', color: 'text.secondary', backgroundClip: 'padding-box' },
  // The day's button fills its cell, under the bars.
  '& .day': {
    position: 'absolute',
    top: 0,
    width: '100%',
    height: '100%',
    p: 0.5,
    alignItems: 'flex-start',
    justifyContent: 'space-between',
    font: 'inherit',
    '&:hover': { bgcolor: 'action.hover' },
    '&.Mui-focusVisible': { outline: '2px solid', outlineOffset: -2 },
    '& b': { minWidth: 22, lineHeight: '22px', borderRadius: '50%', fontWeight: 400 },
    '& small': {
      typography: 'caption',
      lineHeight: '22px',
      color: 'text.secondary',
      whiteSpace: 'nowrap',
      overflow: 'hidden',
    },
    '&[aria-current] b': { bgcolor: 'primary.main', color: 'primary.contrastText' },
    '&:not(:hover):not(.Mui-focusVisible) svg': { opacity: 0 },
  },
  '& .more': {
    position: 'absolute',
    left: 12,
    top: topOf(LANES),
    typography: 'caption',
    color: 'primary.main',
  },
};

interface MonthGridProps extends MonthProps {
  /** Starts a row on an empty day. Absent for a user who may not create. */
  readonly onAdd: ((day: string) => void) | undefined;
}

interface DayCellProps extends MonthGridProps {
  readonly day: string;
  readonly bars: readonly Bar[];
}

function DayCell(props: DayCellProps): ReactElement {
  const { resource, month, entries, day, bars, onOpen, onDay, onAdd } = props;
  const say = useSay();
  const own = entriesIn(entries, { from: day, to: day });
  const [count, parts] = [own.length, partCounts(resource, own, say)];
  const more = count - bars.filter(({ from, to }) => from <= day && day <= to).length;
  const adds = count === 0 && onAdd;
  const summary = say(adds ? ['，新增', ', add'] : [`，共 ${count} 条`, `, ${count} in all`]);
  const moreText = more > 0 ? say([`还有 ${more} 条`, `+${more} more`]) : '';
  return (
    <td className={day.startsWith(month) ? undefined : 'outside'}>
      <ButtonBase
        className="day"
        aria-label={`${say(dayLabel(day))}${summary} ${parts}`.trim()}
        aria-current={day === today() ? 'date' : undefined}
        disabled={count === 0 && !adds}
        onClick={() => (adds ? adds(day) : onDay(day))}
      >
        <b>{Number(day.slice(8))}</b>
        {parts && <small>{parts}</small>}
        {adds && <Add fontSize="small" color="primary" />}
        {moreText && <span className="more">{moreText}</span>}
      </ButtonBase>
      {bars
        .filter(({ from }) => from === day)
        .map(({ entry, lane, to }) => (
          <EntryButton
            key={entry.row.id}
            {...{ resource, entry, onOpen }}
            style={{
              position: 'absolute',
              zIndex: 1,
              top: topOf(lane),
              left: 3,
              height: LANE_HEIGHT - 2,
              // Each further day adds its cell and a border.
              width: `calc((100% + 1px) * ${daysBetween(day, to) + 1} - 7px)`,
            }}
          />
        ))}
    </td>
  );
}

/** The month in weeks. A row of several days is one bar in each of its weeks. */
export function MonthGrid(props: MonthGridProps): ReactElement {
  const { resource, month, entries } = props;
  const say = useSay();
  return (
    <Box component="table" aria-label={`${say(resource.menu.label)} ${month}`} sx={look}>
      <thead>
        <tr>
          {WEEKDAYS.map((label) => (
            <th key={label[1]} scope="col">
              {say(label)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeksIn(wholeWeeks(daysOf(month))).map((week) => {
          const bars = barsIn(entries, week);
          return (
            <tr key={week.from}>
              {eachDay(week).map((day) => (
                <DayCell key={day} {...props} day={day} bars={bars} />
              ))}
            </tr>
          );
        })}
      </tbody>
    </Box>
  );
}
