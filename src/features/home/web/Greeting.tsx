import CalendarTodayOutlined from '@mui/icons-material/CalendarTodayOutlined';
import PlaceOutlined from '@mui/icons-material/PlaceOutlined';
import Box from '@mui/material/Box';
import Chip from '@mui/material/Chip';
import Paper from '@mui/material/Paper';
import { lighten, styled } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { useSession } from '../../../authProvider/session';
import { findChoice } from '../../../config/enumerations';
import { roles } from '../../../config/roles';
import { useSay } from '../../../engine/web/i18n/say';
import { UserAvatar } from '../../../layout/UserAvatar';
import { dateAt, greetingAt } from './today';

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

/** Home's tab is pinned, and may stay open for days. */
function useNow(): Date {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), MINUTE_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Greeting(): ReactNode {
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
