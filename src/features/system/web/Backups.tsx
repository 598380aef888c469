import BackupOutlined from '@mui/icons-material/BackupOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import { formatSize } from '../../../config/files';
import type { Label } from '../../../config/label';
import { call } from '../../../dataProvider/client';
import { lostFilesLabel, type BackupRun } from '../../../engine/core/wire/upkeep';
import { useSay } from '../../../engine/web/i18n/say';
import { Hint } from '../../../engine/web/widgets/marks';
import { Part } from '../../../engine/web/widgets/Part';
import { PlainTable, type Column } from '../../../engine/web/widgets/PlainTable';
import { SYSTEM_CALLS, type BackupStatus } from '../calls';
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

export function Backups({ plan, recent, lastSuccess, busy, onStart }: BackupsProps): ReactElement {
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
