import ArrowBack from '@mui/icons-material/ArrowBack';
import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import KeyboardDoubleArrowLeft from '@mui/icons-material/KeyboardDoubleArrowLeft';
import KeyboardDoubleArrowRight from '@mui/icons-material/KeyboardDoubleArrowRight';
import { Box, Button, Typography } from '@mui/material';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { ListBase, useListContext, useNavigate } from 'react-admin';
import { addMonths, DEFAULT_PAGE_SIZE, today, type Label } from '@/config';
import { pathTo, seedQuery } from '../../core/paths';
import { can } from '../../core/permissions';
import { isAlwaysFilled } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import type { Calendar } from '../../core/views';
import type { Query } from '../../core/wire';
import { useApi, useViewer } from '../api/providers';
import { useExtension } from '../extension';
import { useSay } from '../i18n/say';
import { allRows } from '../list/allRows';
import type { RowAction } from '../list/rowActions';
import { useRemembered } from '../remembered';
import { Awaited } from '../widgets/Placeholder';
import { ToolButton } from '../widgets/ToolButton';
import { useNarrow } from '../widgets/useNarrow';
import { Agenda } from './Agenda';
import { daysOf, during, entriesIn, entriesOf, wholeWeeks, type Days, type Entry } from './month';
import { MonthGrid } from './MonthGrid';
import { dayLabel } from './parts';

interface CalendarProps {
  readonly resource: Resource;
  readonly calendar: Calendar;
  /** A click on a row runs the first that it has. */
  readonly actions: readonly RowAction[];
  /** The list's table, which shows one day's rows here. */
  readonly children: ReactNode;
}

/** A filter on the end passes over the rows that have none, so those need a question of their own. */
function mayLackEnd({ fields }: Resource, { start, end = start }: Calendar): boolean {
  return !isAlwaysFilled(fields[end]);
}

function useEntries({ resource, calendar }: CalendarProps, days: Days): UseQueryResult<Entry[]> {
  const api = useApi();
  const filterValues = useListContext<Row>().filterValues as Query;
  const shapes = mayLackEnd(resource, calendar)
    ? [calendar, { start: calendar.start }]
    : [calendar];
  const filters = shapes.map((shape) => during(filterValues, shape, days));
  return useQuery({
    // As a `getList`, it is read again after each write.
    queryKey: [resource.name, 'getList', { filters }],
    async queryFn({ signal }) {
      const sort = { field: 'id', order: 'ASC' } as const;
      const pages = await Promise.all(
        filters.map((filter) =>
          allRows((params) => api.getPage(resource.name, params), { filter, sort, signal }),
        ),
      );
      const byId = new Map(pages.flatMap(({ list }) => list).map((row) => [row.id, row]));
      return entriesOf([...byId.values()], calendar);
    },
  });
}

const bar = { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5, mb: 1.5 };

/** The button that led here has gone, and took the focus with it. */
function takeFocus(button: HTMLElement | null): void {
  button?.focus();
}

function MonthBar(props: { month: string; onMonth: (month: string) => void }): ReactElement {
  const { month, onMonth } = props;
  const say = useSay();
  const narrow = useNarrow();
  const first = `${month}-01`;
  const step = (count: number, label: Label, Icon: typeof ChevronLeft): ReactElement => (
    <ToolButton label={label} onClick={() => onMonth(addMonths(first, count).slice(0, 7))}>
      <Icon />
    </ToolButton>
  );
  const style = { year: 'numeric', month: 'long', timeZone: 'UTC' } as const;
  return (
    <Box sx={bar}>
      {!narrow && step(-12, ['上一年', 'Previous year'], KeyboardDoubleArrowLeft)}
      {step(-1, ['上个月', 'Previous month'], ChevronLeft)}
      <Typography
        variant="h3"
        component="h2"
        aria-live="polite"
        sx={{ minWidth: '6.5em', textAlign: 'center' }}
      >
        {new Date(first).toLocaleDateString(say(['zh-CN', 'en-GB']), style)}
      </Typography>
      {step(1, ['下个月', 'Next month'], ChevronRight)}
      {!narrow && step(12, ['下一年', 'Next year'], KeyboardDoubleArrowRight)}
      <Button variant="outlined" onClick={() => onMonth(today().slice(0, 7))}>
        {say(['本月', 'This month'])}
      </Button>
    </Box>
  );
}

/** The list's rows by month, under the same filters. */
export default function CalendarView(props: CalendarProps): ReactElement {
  const { resource, calendar, actions, children } = props;
  const say = useSay();
  const navigate = useNavigate();
  const narrow = useNarrow();
  const { AddButton } = useExtension();
  const mayAdd = can(useViewer(), 'create', resource) && AddButton !== null;
  const list = useListContext<Row>();
  const [month, setMonth] = useRemembered('month', today().slice(0, 7));
  const [day, setDay] = useRemembered<string | null>('day', null);
  const query = useEntries(props, wholeWeeks(daysOf(month)));
  const entries = query.error ? undefined : query.data;
  const add = (on: string): void => navigate(pathTo(resource, 'create') + seedQuery('day', on));

  if (day) {
    const days = { from: day, to: day };
    const filters = list.filterValues as Query;
    const ids = entriesIn(entries ?? [], days).map(({ row }) => row.id);
    const filter =
      mayLackEnd(resource, calendar) && ids.length > 0 ? { ids } : during(filters, calendar, days);
    return (
      <>
        <Box sx={{ ...bar, gap: 1.5 }}>
          <Button ref={takeFocus} startIcon={<ArrowBack />} onClick={() => setDay(null)}>
            {say(['返回日历', 'Back to the month'])}
          </Button>
          <Typography variant="h3" component="h2">
            {say(dayLabel(day))}
          </Typography>
          {mayAdd && AddButton && <AddButton search={seedQuery('day', day)} />}
          {mayAdd && !AddButton && (
            <Button variant="outlined" onClick={() => add(day)}>
              {say(['在这一天新增', 'Add on this day'])}
            </Button>
          )}
        </Box>
        <ListBase
          key={JSON.stringify(filter)}
          resource={resource.name}
          // Not `filter`, which a bulk action on "all that match" would not see.
          filterDefaultValues={filter}
          sort={calendar.part ? { field: calendar.part, order: 'ASC' } : list.sort}
          perPage={DEFAULT_PAGE_SIZE}
          storeKey={false}
          disableSyncWithLocation
          disableAuthentication
          queryOptions={{ onError: undefined }}
        >
          {children}
        </ListBase>
      </>
    );
  }
  const shown = entries && {
    resource,
    month,
    entries,
    onDay: setDay,
    onOpen: (row: Row) => actions.find(({ offered }) => offered?.(row) ?? true)?.run(row),
  };
  // A resource with its own Add button asks something first, so its day opens with that button.
  const onAdd = AddButton ? setDay : add;
  return (
    <>
      <MonthBar month={month} onMonth={setMonth} />
      {!shown && <Awaited query={query} />}
      {shown && narrow && <Agenda {...shown} />}
      {shown && !narrow && <MonthGrid {...shown} onAdd={mayAdd ? onAdd : undefined} />}
    </>
  );
}
