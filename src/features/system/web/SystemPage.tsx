import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { call } from '../../../dataProvider/client';
import { BACKUP_JOB, SYSTEM_CALLS, type SystemStatus } from '../../../engine/core/wire/system';
import { LoadFailure } from '../../../engine/web/LoadFailure';
import { useTab } from '../../../engine/web/useTab';
import { LoadingLines } from '../../../engine/web/widgets/Placeholder';
import { Backups } from './Backups';
import { Health } from './Health';
import { Jobs } from './Jobs';

const REFRESH_MS = 30_000;
const REFRESH_WHILE_BUSY_MS = 2000;

/** Whether a backup is running, or about to. */
function isBackingUp(status: SystemStatus | undefined): boolean {
  const job = status?.jobs.find(({ name }) => name === BACKUP_JOB);
  return (
    job?.outcome === 'running' ||
    status?.backups.recent[0]?.outcome === 'running' ||
    (job?.due === true && !job.overdue)
  );
}

/** The last backups and the server's health. */
export default function SystemPage(): ReactElement {
  const {
    data: status,
    error,
    refetch,
  } = useQuery({
    queryKey: [SYSTEM_CALLS.status],
    queryFn: ({ signal }) =>
      call<SystemStatus>('GET', SYSTEM_CALLS.status, { signal, quiet: true }),
    enabled: useTab().active,
    refetchInterval: ({ state }) => (isBackingUp(state.data) ? REFRESH_WHILE_BUSY_MS : REFRESH_MS),
    gcTime: 0,
  });
  if (!status || error) {
    return (
      <Paper>
        {error ? <LoadFailure error={error} onRetry={() => void refetch()} /> : <LoadingLines />}
      </Paper>
    );
  }
  return (
    <Stack spacing={1.5}>
      <Backups {...status.backups} busy={isBackingUp(status)} onStart={() => refetch()} />
      <Box
        sx={{
          display: 'grid',
          gap: 1.5,
          gridTemplateColumns: 'repeat(auto-fit, minmax(260px, 1fr))',
        }}
      >
        <Health {...status} />
      </Box>
      <Jobs jobs={status.jobs} />
    </Stack>
  );
}
