import Box from '@mui/material/Box';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '../../../dataProvider/client';
import { useTab } from '../../../engine/web/useTab';
import { AwaitedCard } from '../../../engine/web/widgets/Part';
import { HOME_CALL, type Home, type HomeList } from '../calls';
import { FirstSteps } from './FirstSteps';
import { Greeting } from './Greeting';
import { ListPanel, Tile, type PagedHome } from './ListPanel';
import { LISTS } from './lists';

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
  const [pages, setPages] = useState<Partial<Record<HomeList, number>>>({});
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
      <Work />
    </Box>
  );
}
