import BackupOutlined from '@mui/icons-material/BackupOutlined';
import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { formatSize, formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { BACKUP_JOB, lostFilesLabel, type BackupRun, type JobStatus } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { Hint } from '@/engine/web/widgets/marks';
import { AwaitedCard, Pairs, Part } from '@/engine/web/widgets/Part';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import { SYSTEM_CALLS, type BackupStatus, type SystemStatus } from '../calls';
import { Outcome } from './Outcome';

const NOT_SET_UP: Label = [
  '尚未设置定时备份。请运维人员在启动服务器时用 --backup-folder 指定备份目录。',
  'No backups are scheduled. Ask the operator to start the server with --backup-folder.',
];

const LAST_FAILED: Label = [
  '最近一次备份没有成功，原因见下表。请联系运维人员。',
  'The last backup did not succeed; the table below says why. Tell the operator.',
];

function Figure(props: { title: Label; value: string; note?: string | null }): ReactElement {
  const say = useSay();
  return (
    <Box sx={{ flex: '0 1 26em', minWidth: 0, overflowWrap: 'anywhere' }}>
      <Hint>{say(props.title)}</Hint>
      <Typography component="p" variant="h4">
        {props.value}
      </Typography>
      <Hint>{props.note}</Hint>
    </Box>
  );
}

function Runs({ runs }: { readonly runs: readonly BackupRun[] }): ReactElement {
  const say = useSay();
  const columns: Column<BackupRun>[] = [
    { title: ['时间', 'Time'], cell: ({ startedAt }) => formatTime(startedAt) },
    {
      title: ['结果', 'Outcome'],
      cell: ({ outcome, error, lostFiles }) => (
        <Outcome
          outcome={outcome}
          reason={lostFiles > 0 ? lostFilesLabel(lostFiles) : undefined}
          error={error}
        />
      ),
    },
    { title: ['大小', 'Size'], align: 'right', cell: ({ size }) => size && formatSize(size) },
    {
      title: ['方式', 'Made by'],
      cell: ({ scheduled }) =>
        say(scheduled ? ['服务器', 'The server'] : ['命令行', 'The command line']),
    },
    { title: ['文件', 'File'], cell: ({ file, size }) => size && file },
  ];
  return <PlainTable columns={columns} rows={runs} />;
}

interface BackupsProps extends BackupStatus {
  readonly busy: boolean;
  readonly onStart: () => Promise<unknown>;
}

function Backups({ plan, recent, lastSuccess, busy, onStart }: BackupsProps): ReactElement {
  const say = useSay();
  const start = useMutation({
    mutationFn: () => call('POST', SYSTEM_CALLS.backUp),
    onSuccess: onStart,
  });
  const lastEnded = recent.find(({ outcome }) => outcome !== 'running');
  return (
    <Part title={['备份', 'Backups']}>
      <Stack spacing={2}>
        {!plan && <Alert severity="warning">{say(NOT_SET_UP)}</Alert>}
        {lastEnded && lastEnded.outcome !== 'succeeded' && (
          <Alert severity="error">{say(LAST_FAILED)}</Alert>
        )}
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'start', gap: 2 }}>
          <Figure
            title={['最近一次成功的备份', 'Last good backup']}
            value={lastSuccess ? formatTime(lastSuccess.startedAt) : say(['还没有', 'None yet'])}
            note={lastSuccess && formatSize(Number(lastSuccess.size))}
          />
          <Figure
            title={['下次备份', 'Next backup']}
            value={plan ? formatTime(plan.nextAt) : say(['未设置', 'Not set up'])}
            note={
              plan &&
              say([
                `在 ${plan.folder} 保留最近 ${plan.keep} 份`,
                `The last ${plan.keep} are kept in ${plan.folder}`,
              ])
            }
          />
          {plan && (
            <Button
              variant="contained"
              startIcon={<BackupOutlined />}
              loading={busy || start.isPending}
              loadingPosition="start"
              onClick={() => start.mutate()}
              sx={{ ml: { sm: 'auto' } }}
            >
              {say(['立即备份', 'Back up now'])}
            </Button>
          )}
        </Box>
        {recent.length > 0 && <Runs runs={recent} />}
      </Stack>
    </Part>
  );
}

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
  const query = useQuery({
    queryKey: [SYSTEM_CALLS.status],
    queryFn: ({ signal }) =>
      call<SystemStatus>('GET', SYSTEM_CALLS.status, { signal, quiet: true }),
    enabled: useTab().active,
    refetchInterval: ({ state }) => (isBackingUp(state.data) ? REFRESH_WHILE_BUSY_MS : REFRESH_MS),
    gcTime: 0,
  });
  const { data: status, error, refetch } = query;
  if (!status || error) {
    return <AwaitedCard query={query} />;
  }
  return (
    <Stack spacing={1.5}>
      <Backups {...status.backups} busy={isBackingUp(status)} onStart={() => refetch()} />
      <Health {...status} />
      <Jobs jobs={status.jobs} />
    </Stack>
  );
}
