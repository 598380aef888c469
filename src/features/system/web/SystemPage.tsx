import { Alert, Box, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { formatSize, formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { BACKUP_JOB, lowDiskLabel, type JobStatus } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { AwaitedCard, Pairs, Part } from '@/engine/web/widgets/Part';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import { SYSTEM_CALLS, SYSTEM_PAGE, type SystemStatus } from '../calls';
import { Backups } from './Backups';
import { Safekeeping } from './Safekeeping';
import { Outcome } from './Outcome';

const KINDS = {
  embedded: ['内置数据库', 'Embedded'],
  postgres: ['PostgreSQL', 'PostgreSQL'],
  disk: ['本机磁盘', 'Local disk'],
  s3: ['S3 对象存储', 'S3 bucket'],
} as const satisfies Record<string, Label>;

function formatUptime(seconds: number): Label {
  const minutes = Math.floor(seconds / 60) % 60;
  const hours = Math.floor(seconds / 3600) % 24;
  const days = Math.floor(seconds / 86_400);
  if (days > 0) {
    return [`${days} 天 ${hours} 小时`, `${days} d ${hours} h`];
  }
  if (hours > 0) {
    return [`${hours} 小时 ${minutes} 分钟`, `${hours} h ${minutes} min`];
  }
  return minutes > 0 ? [`${minutes} 分钟`, `${minutes} min`] : ['不到 1 分钟', 'Under a minute'];
}

interface CardProps {
  readonly title: Label;
  readonly facts: readonly (readonly [Label, ReactNode])[];
}

function Card({ title, facts }: CardProps): ReactElement {
  const say = useSay();
  return (
    <Part title={title}>
      <Pairs termWidth="6em" pairs={facts.map(([term, value]) => [say(term), value])} />
    </Part>
  );
}

function Health({ server, database, storage }: SystemStatus): ReactElement {
  const say = useSay();
  return (
    <Box
      sx={{
        display: 'grid',
        gap: 1.5,
        gridTemplateColumns: 'repeat(auto-fit, minmax(260px, 1fr))',
      }}
    >
      <Card
        title={['服务器', 'Server']}
        facts={[
          [['主机', 'Host'], server.host],
          [['版本', 'Version'], server.version],
          [['已运行', 'Uptime'], say(formatUptime(server.uptimeSeconds))],
          [['内存', 'Memory'], formatSize(server.memory)],
          [
            ['磁盘可用', 'Free disk'],
            server.disks
              .map(({ free, size }) => `${formatSize(free)} / ${formatSize(size)}`)
              .join('\n'),
          ],
        ]}
      />
      <Card
        title={['数据库', 'Database']}
        facts={[
          [['类型', 'Kind'], say(KINDS[database.kind])],
          [['版本', 'Version'], database.version],
          [['大小', 'Size'], formatSize(database.size)],
          [['响应时间', 'Latency'], `${database.latencyMs} ms`],
        ]}
      />
      <Card
        title={['文件存储', 'File storage']}
        facts={[
          [['类型', 'Kind'], say(KINDS[storage.kind])],
          [['文件数', 'Files'], storage.files.toLocaleString('en')],
          [['大小', 'Size'], formatSize(storage.size)],
          [
            ['读写检查', 'Write test'],
            <Outcome
              key="test"
              outcome={storage.error ? 'unusable' : 'working'}
              error={storage.error}
            />,
          ],
        ]}
      />
    </Box>
  );
}

function Jobs({ jobs }: { readonly jobs: readonly JobStatus[] }): ReactElement {
  const say = useSay();
  const columns: Column<JobStatus>[] = [
    { title: ['任务', 'Job'], cell: ({ label }) => say(label) },
    {
      title: ['结果', 'Outcome'],
      cell: ({ outcome, error }) => <Outcome outcome={outcome ?? 'waiting'} error={error} />,
    },
    {
      title: ['上次运行', 'Last run'],
      cell: ({ startedAt }) => startedAt && formatTime(startedAt),
    },
    {
      title: ['下次运行', 'Next run'],
      cell: ({ nextAt, overdue }) => (
        <>
          {formatTime(nextAt)} {overdue && <Outcome outcome="overdue" />}
        </>
      ),
    },
  ];
  return (
    <Part title={['定时任务', 'Recurring jobs']}>
      <PlainTable columns={columns} rows={jobs} />
    </Part>
  );
}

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
  const say = useSay();
  const query = useQuery({
    queryKey: [SYSTEM_PAGE, SYSTEM_CALLS.status],
    queryFn: ({ signal }) =>
      call<SystemStatus>('GET', SYSTEM_CALLS.status, { signal, quiet: true }),
    enabled: useTab().active,
    refetchInterval: ({ state }) => (isBackingUp(state.data) ? REFRESH_WHILE_BUSY_MS : REFRESH_MS),
    gcTime: 0,
  });
  const { data: status, error, refetch } = query;
  // A refresh that fails must not close a dialog that shows a new key.
  if (!status) {
    return <AwaitedCard query={query} />;
  }
  return (
    <Stack spacing={1.5}>
      {error && <Alert severity="error">{error.message}</Alert>}
      {status.server.disks
        .filter(({ low }) => low)
        .map((disk) => (
          <Alert key={disk.folder} severity="error">
            {say(lowDiskLabel(status.server.host, disk))}
          </Alert>
        ))}
      <Backups
        backups={status.backups}
        busy={isBackingUp(status)}
        progress={status.jobs.find(({ name }) => name === BACKUP_JOB)?.progress}
        onStart={() => refetch()}
      />
      <Safekeeping backups={status.backups} />
      <Health {...status} />
      <Jobs jobs={status.jobs} />
    </Stack>
  );
}
