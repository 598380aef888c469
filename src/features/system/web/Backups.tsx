import BackupOutlined from '@mui/icons-material/BackupOutlined';
import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { formatSize, formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { lostFilesLabel, type Progress } from '@/engine/core/wire';
import { apiAddress } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';
import { Hint } from '@/engine/web/widgets/marks';
import { Part } from '@/engine/web/widgets/Part';
import { PlainTable, type Column } from '@/engine/web/widgets/PlainTable';
import WorkProgress from '@/engine/web/widgets/WorkProgress';
import { SYSTEM_CALLS, type BackupStatus, type ListedBackup } from '../calls';
import { Outcome } from './Outcome';
import { PasswordDialog } from './PasswordDialog';

const TURNED_OFF: Label = [
  '运维人员已用 --backup-schedule off 关闭定时备份。请确认站点另有备份。',
  'The operator has turned backups off with --backup-schedule off. Make sure that the site is backed up in another way.',
];

const LAST_FAILED: Label = [
  '最近一次备份没有成功，原因见下表。请联系运维人员。',
  'The last backup did not succeed; the table below says why. Tell the operator.',
];

const DOWNLOAD: Label = [
  '备份含有所有省份和版本的全部记录，须用恢复密钥才能打开。下载会记入日志，并通知各位超级管理员。',
  'It holds the records of every province and edition, and opens only with the recovery key. The download is logged, and all super admins are told.',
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

function Runs({ runs }: { readonly runs: readonly ListedBackup[] }): ReactElement {
  const say = useSay();
  const [wanted, setWanted] = useState<number>();
  const columns: Column<ListedBackup>[] = [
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
    {
      title: ['操作', 'Actions'],
      cell: ({ id, downloadable }) =>
        downloadable && (
          <Button size="small" onClick={() => setWanted(id)}>
            {say(['下载', 'Download'])}
          </Button>
        ),
    },
  ];
  const download = async ({ password }: { password?: string }): Promise<void> => {
    const body = { id: wanted, password };
    const { url } = await call<{ url: string }>('POST', SYSTEM_CALLS.download, {
      body,
      quiet: true,
    });
    // The browser fetches it by itself, since it may be far larger than a page's memory.
    Object.assign(document.createElement('a'), { href: apiAddress(url), download: '' }).click();
  };
  return (
    <>
      <PlainTable columns={columns} rows={runs} />
      {wanted !== undefined && (
        <PasswordDialog
          title={['下载备份', 'Download the backup']}
          send={download}
          onClose={() => setWanted(undefined)}
        >
          <Alert severity="info">{say(DOWNLOAD)}</Alert>
        </PasswordDialog>
      )}
    </>
  );
}

interface BackupsProps {
  readonly backups: BackupStatus;
  readonly busy: boolean;
  readonly progress?: Progress;
  readonly onStart: () => Promise<unknown>;
}

export function Backups({ backups, busy, progress, onStart }: BackupsProps): ReactElement {
  const { plan, recent, lastSuccess } = backups;
  const say = useSay();
  const start = useMutation({
    mutationFn: () => call('POST', SYSTEM_CALLS.backUp),
    onSuccess: onStart,
  });
  const lastEnded = recent.find(({ outcome }) => outcome !== 'running');
  return (
    <Part title={['备份', 'Backups']}>
      <Stack spacing={2}>
        {!plan && <Alert severity="warning">{say(TURNED_OFF)}</Alert>}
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
            value={plan ? formatTime(plan.nextAt) : say(['已关闭', 'Turned off'])}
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
        <div>
          <WorkProgress progress={progress} />
          {recent.length > 0 && <Runs runs={recent} />}
        </div>
      </Stack>
    </Part>
  );
}
