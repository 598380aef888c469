import EventBusyOutlined from '@mui/icons-material/EventBusyOutlined';
import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { today } from '@/config';
import { useSay } from '../i18n/say';
import { Placeholder } from '../widgets/Placeholder';
import { daysOf, eachDay, entriesIn, LANES } from './month';
import { dayLabel, EntryButton, partCounts, type MonthProps } from './parts';

const list = {
  m: 0,
  p: 0,
  '& > li': { display: 'grid', gap: 0.5, py: 1.5, borderTop: 1, borderColor: 'divider' },
};

/** The month on a phone: the days that have rows, one under another. */
export function Agenda({ resource, month, entries, onOpen, onDay }: MonthProps): ReactElement {
  const say = useSay();
  const days = eachDay(daysOf(month))
    .map((day) => ({ day, own: entriesIn(entries, { from: day, to: day }) }))
    .filter(({ own }) => own.length > 0);
  if (days.length === 0) {
    return (
      <Placeholder icon={EventBusyOutlined} title={say(['本月没有记录', 'Nothing this month'])} />
    );
  }
  return (
    <Box component="ol" aria-label={`${say(resource.menu.label)} ${month}`} sx={list}>
      {days.map(({ day, own }) => (
        <li key={day}>
          <Typography variant="subtitle2" component="h3">
            {say(dayLabel(day))}
            {day === today() && say([' · 今天', ' · today'])}
            <span style={{ float: 'right', fontWeight: 400 }}>
              {partCounts(resource, own, say)}
            </span>
          </Typography>
          {own.slice(0, LANES).map((entry) => (
            <EntryButton
              key={entry.row.id}
              {...{ resource, entry, onOpen }}
              style={{ height: 36 }}
            />
          ))}
          {own.length > LANES && (
            <Button sx={{ justifySelf: 'start' }} onClick={() => onDay(day)}>
              {say([`还有 ${own.length - LANES} 条`, `+${own.length - LANES} more`])}
            </Button>
          )}
        </li>
      ))}
    </Box>
  );
}
