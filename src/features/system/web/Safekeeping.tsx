// The system page's cards for the recovery key and the bucket.
import { Alert, Box, Button, Stack } from '@mui/material';
import { createElement, useState, type ReactElement } from 'react';
import { formatTime, type Label } from '@/config';
import { call } from '@/dataProvider/client';
import { COPYING_PAUSED } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import { useLoadedOverlay, type OverlayProps } from '@/engine/web/widgets/Boundary';
import { Pairs, Part } from '@/engine/web/widgets/Part';
import { SYSTEM_CALLS, type BackupStatus } from '../calls';
import { Outcome } from './Outcome';
import { Entry, PasswordDialog } from './PasswordDialog';

const NO_KEY: Label = [
  '还没有恢复密钥，备份没有加密，也不能下载或复制到存储桶。',
  'There is no recovery key, so backups are not encrypted, and cannot be downloaded or copied to a bucket.',
];
const NO_BUCKET: Label = [
  '备份只在服务器上，磁盘损坏时会一起丢失。',
  'Backups are only on the server, and would be lost with its disk.',
];
const COPIES_STAY: Label = [
  '已复制的备份会留在原存储桶里，不再自动删除。',
  'The copies that were made stay in the former bucket, and no longer expire.',
];

function KeyCard({ inUse }: { readonly inUse: BackupStatus['key'] }): ReactElement {
  const say = useSay();
  const [dialog, open] = useLoadedOverlay(async () => {
    const { KeyDialog } = await import('./KeyDialog');
    return (props) => createElement(KeyDialog, { ...props, replaces: inUse?.publicKey });
  });
  return (
    <Part title={['恢复密钥', 'Recovery key']}>
      {inUse ? (
        <Pairs
          termWidth="6em"
          pairs={[
            [say(['生成时间', 'Made']), formatTime(inUse.madeAt)],
            [say(['公钥', 'Public key']), inUse.publicKey],
          ]}
        />
      ) : (
        <Alert severity="warning" role="note">
          {say(NO_KEY)}
        </Alert>
      )}
      <Button variant="outlined" onClick={open} sx={{ mt: 1.5 }}>
        {say(inUse ? ['更换恢复密钥', 'Replace the key'] : ['生成恢复密钥', 'Make a recovery key'])}
      </Button>
      {dialog}
    </Part>
  );
}

function BucketDialog({
  bucket,
  onClose,
}: Pick<BackupStatus, 'bucket'> & OverlayProps): ReactElement {
  const say = useSay();
  return (
    <PasswordDialog
      title={['设置存储桶', 'Set the bucket']}
      values={{ url: bucket?.url, region: bucket?.region, accessKey: bucket?.accessKey }}
      send={(body) => call('PUT', SYSTEM_CALLS.bucket, { body, quiet: true })}
      onClose={onClose}
    >
      <Alert severity="info" role="note">
        {say([
          '存储桶须支持 S3 协议。保存时会试写、读取并删除一个小文件。',
          'The bucket must speak S3. Saving writes, reads and deletes a small file there.',
        ])}
      </Alert>
      <Entry
        source="url"
        label={['存储桶地址', "The bucket's address"]}
        placeholder="https://backups.s3.example.org"
      />
      <Entry source="region" label={['地域', 'Region']} placeholder="us-east-1" optional />
      <Entry source="accessKey" label={['Access Key', 'Access key']} />
      <Entry
        source="secretKey"
        type="password"
        autoComplete="new-password"
        label={['Secret Key', 'Secret key']}
        help={['保存后不再显示', 'Never shown again']}
      />
    </PasswordDialog>
  );
}

function BucketCard({
  bucket,
  hasKey,
}: Pick<BackupStatus, 'bucket'> & { hasKey: boolean }): ReactElement {
  const say = useSay();
  const [asked, setAsked] = useState<'set' | 'stop'>();
  const close = (): void => setAsked(undefined);
  return (
    <Part title={['异地副本', 'Copies elsewhere']}>
      {(!bucket || bucket.paused) && (
        <Alert severity="warning" role="note">
          {say(bucket ? COPYING_PAUSED : NO_BUCKET)}
        </Alert>
      )}
      {bucket && (
        <Pairs
          termWidth="6em"
          pairs={[
            [say(['存储桶', 'Bucket']), bucket.url],
            [
              say(['上次复制', 'Last copy']),
              bucket.lastCopy ? formatTime(bucket.lastCopy.at) : say(['还没有', 'None yet']),
            ],
            [
              say(['最新备份', 'Latest backup']),
              <Outcome
                key="copy"
                outcome={bucket.copy === 'waiting' ? 'uncopied' : bucket.copy}
                error={bucket.error}
              />,
            ],
          ]}
        />
      )}
      <Stack direction="row" spacing={1} sx={{ mt: 1.5 }}>
        <Button variant="outlined" disabled={!hasKey} onClick={() => setAsked('set')}>
          {say(['设置存储桶', 'Set the bucket'])}
        </Button>
        {bucket && (
          <Button color="error" onClick={() => setAsked('stop')}>
            {say(['停止复制', 'Stop copying'])}
          </Button>
        )}
      </Stack>
      {asked === 'set' && <BucketDialog bucket={bucket} onClose={close} />}
      {asked === 'stop' && (
        <PasswordDialog
          title={['停止复制', 'Stop copying']}
          send={(body) => call('POST', SYSTEM_CALLS.stopCopies, { body, quiet: true })}
          onClose={close}
        >
          <Alert severity="warning" role="note">
            {say(COPIES_STAY)}
          </Alert>
        </PasswordDialog>
      )}
    </Part>
  );
}

export function Safekeeping({ backups }: { readonly backups: BackupStatus }): ReactElement {
  return (
    <Box
      sx={{
        display: 'grid',
        gap: 1.5,
        gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 360px), 1fr))',
      }}
    >
      <KeyCard inUse={backups.key} />
      <BucketCard bucket={backups.bucket} hasKey={backups.key !== null} />
    </Box>
  );
}
