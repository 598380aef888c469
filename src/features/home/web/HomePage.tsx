import CalendarTodayOutlined from '@mui/icons-material/CalendarTodayOutlined';
import PlaceOutlined from '@mui/icons-material/PlaceOutlined';
import { Box, Chip, lighten, Paper, styled, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { findChoice, roles, TIME_ZONE, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { useSay } from '@/engine/web/i18n/say';
import { useRemembered } from '@/engine/web/remembered';
import { useTab } from '@/engine/web/useTab';
import { AwaitedCard } from '@/engine/web/widgets/Part';
import { UserAvatar } from '@/features/accounts/web';
import { HOME_CALL, type Home, type HomeList } from '../calls';
import { FirstSteps } from './FirstSteps';
import { KeptPanel } from './KeptPanel';
import { ListPanel, Tile, type PagedHome } from './ListPanel';
import { LISTS } from './lists';

/** By the hour in China, wherever the browser is. */
export function greetingAt(now: Date): Label {
  const hour = Number(
    now.toLocaleString('en', { timeZone: TIME_ZONE, hour: 'numeric', hourCycle: 'h23' }),
  );
  if (hour < 5 || hour >= 18) {
    return ['晚上好', 'Good evening'];
  }
  return hour < 12 ? ['上午好', 'Good morning'] : ['下午好', 'Good afternoon'];
}

export function dateAt(now: Date): Label {
  const options = { timeZone: TIME_ZONE, dateStyle: 'full' } as const;
  return [now.toLocaleDateString('zh-CN', options), now.toLocaleDateString('en-GB', options)];
}

const MINUTE_MS = 60_000;

const Banner = styled(Paper)(({ theme: { palette } }) => ({
  display: 'flex',
  alignItems: 'center',
  gap: 18,
  padding: 24,
  backgroundImage: `linear-gradient(100deg, #fff 35%, ${lighten(palette.primary.light, 0.85)})`,
  '.fact': { display: 'flex', alignItems: 'center', gap: 4, color: palette.text.secondary },
  '.fact svg': { fontSize: 16 },
}));

/** The time, updated each minute, because Home's tab may stay open for days. */
function useNow(): Date {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), MINUTE_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function Greeting(): ReactNode {
  const say = useSay();
  const now = useNow();
  const { user, viewer } = useSession();
  const [zh, en] = greetingAt(now);
  const role = findChoice(roles, viewer.role);
  return (
    <Banner>
      <UserAvatar size={60} />
      <div>
        <Typography variant="h1" sx={{ overflowWrap: 'anywhere' }}>
          {say([`${zh}，`, `${en}, `])}
          {/* The name moves to the next line whole, and breaks only if no line can hold it. */}
          <Box component="span" sx={{ display: 'inline-block' }}>
            {user.name}
          </Box>
        </Typography>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: '6px 16px', mt: 0.75 }}>
          {role && <Chip color="primary" label={say(role.label)} />}
          <span className="fact">
            <PlaceOutlined />
            {user.workplace || say(['全国', 'Nationwide'])}
          </span>
          <span className="fact">
            <CalendarTodayOutlined />
            {say(dateAt(now))}
          </span>
        </Box>
      </div>
    </Banner>
  );
}

/** Home's tab may stay open for days, during which the date and other people's work change. */
const REFRESH_MS = 5 * 60_000;

const stack = { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: { xs: 1.5, md: 2 } };

function Lists(paged: PagedHome): ReactNode {
  const names = (Object.keys(LISTS) as HomeList[]).filter((name) => paged.home.lists[name]);
  // The day's work stands on the left, and what is being watched on the right.
  const middle = names.indexOf('warnings');
  const columns = { work: names.slice(0, middle), watched: names.slice(middle) };
  return (
    <>
      <Box sx={{ ...stack, gridTemplateColumns: 'repeat(auto-fit, minmax(100px, 1fr))' }}>
        {names.map((name) => (
          <Tile key={name} name={name} home={paged.home} />
        ))}
      </Box>
      <Box
        sx={{
          ...stack,
          alignItems: 'start',
          gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, max(420px, 40%)), 1fr))',
        }}
      >
        {Object.entries(columns).map(([side, column]) => (
          <Box key={side} sx={stack}>
            {column.map((name) => (
              <ListPanel key={name} name={name} {...paged} />
            ))}
          </Box>
        ))}
      </Box>
    </>
  );
}

function Work(): ReactNode {
  const [pages, setPages] = useRemembered<Partial<Record<HomeList, number>>>('pages', {});
  const query = useQuery({
    // Keyed as a list, so that it is read again after any write.
    queryKey: [HOME_CALL, 'getList', pages],
    queryFn: ({ signal }) => call<Home>('GET', HOME_CALL, { query: pages, signal, quiet: true }),
    placeholderData: keepPreviousData,
    enabled: useTab().active,
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const turnTo = (list: HomeList, page: number): void => setPages({ ...pages, [list]: page });
  const { data: home, error } = query;
  if (!home || error) {
    return <AwaitedCard query={query} />;
  }
  const idle = Object.values(home.lists).every(({ total }) => total === 0);
  return (
    <>
      {home.firstSteps && <FirstSteps done={home.firstSteps} />}
      {!(home.firstSteps && idle) && <Lists home={home} turnTo={turnTo} />}
    </>
  );
}

export default function HomePage(): ReactNode {
  return (
    <Box sx={stack}>
      <Greeting />
      <KeptPanel />
      <Work />
    </Box>
  );
}
