import { Box, Button, List, ListItem, ListItemText, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatTime } from '@/config';
import { call } from '@/dataProvider/client';
import { useSay } from '@/engine/web/i18n/say';
import { ToneChip } from '@/engine/web/widgets/marks';
import { Awaited } from '@/engine/web/widgets/Placeholder';
import { ACCOUNT_CALLS, type OwnSession } from '../calls';

/** Where the user is signed in, with the way to end each of the others. */
export function SessionList(): ReactNode {
  const say = useSay();
  const query = useQuery({
    queryKey: ['ownSessions'],
    queryFn: () => call<OwnSession[]>('GET', ACCOUNT_CALLS.sessions),
    gcTime: 0,
  });
  const { mutate: end, isPending } = useMutation({
    mutationFn: (path: string) => call('DELETE', path),
    onSettled: () => query.refetch(),
  });
  const title = say(['已登录的浏览器', 'Where you are signed in']);
  const details = ({ address, usedAt }: OwnSession): string =>
    [address, usedAt && `${say(['最近使用', 'Last used'])} ${formatTime(usedAt)}`]
      .filter(Boolean)
      .join(' · ');
  return (
    <>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography component="h3" sx={{ fontWeight: 600 }}>
          {title}
        </Typography>
        <Button
          color="error"
          disabled={isPending || !query.data?.some(({ current }) => !current)}
          onClick={() => end(ACCOUNT_CALLS.sessions)}
        >
          {say(['退出其他全部', 'End all others'])}
        </Button>
      </Box>
      {query.data ? (
        <List dense disablePadding aria-label={title}>
          {query.data.map((session) => (
            <ListItem key={session.id} disableGutters divider>
              <ListItemText
                primary={session.browser ?? say(['未知浏览器', 'Unknown browser'])}
                secondary={details(session)}
                sx={{ overflowWrap: 'anywhere' }}
              />
              {session.current ? (
                <ToneChip tone="success">{say(['当前', 'This one'])}</ToneChip>
              ) : (
                <Button
                  color="error"
                  disabled={isPending}
                  onClick={() => end(`${ACCOUNT_CALLS.sessions}/${session.id}`)}
                >
                  {say(['退出', 'End'])}
                </Button>
              )}
            </ListItem>
          ))}
        </List>
      ) : (
        <Awaited query={query} />
      )}
    </>
  );
}
