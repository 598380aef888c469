import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import type { ReactNode } from 'react';
import { Awaited } from '../../../engine/web/Awaited';
import { FirstSteps } from './FirstSteps';
import { Greeting } from './Greeting';
import { ListPanel } from './ListPanel';
import { shownLists } from './lists';
import { Tile } from './Tile';
import { useHome, type Desk } from './useHome';

const stack = { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: { xs: 1.5, md: 2 } };

function Lists(desk: Desk): ReactNode {
  const names = shownLists(desk.home);
  // The day's work stands on the left, and what is being watched on the right.
  const middle = names.indexOf('warnings');
  const columns = { work: names.slice(0, middle), watched: names.slice(middle) };
  return (
    <>
      <Box sx={{ ...stack, gridTemplateColumns: 'repeat(auto-fit, minmax(100px, 1fr))' }}>
        {names.map((name) => (
          <Tile key={name} name={name} home={desk.home} />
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
              <ListPanel key={name} name={name} {...desk} />
            ))}
          </Box>
        ))}
      </Box>
    </>
  );
}

function Work(): ReactNode {
  const { query, turnTo } = useHome();
  const { data: home, error } = query;
  if (!home || error) {
    return (
      <Paper>
        <Awaited query={query} />
      </Paper>
    );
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
