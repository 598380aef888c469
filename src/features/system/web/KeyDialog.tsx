// Makes a recovery key. Its secret half never leaves this page, except into the admin's file.
import DownloadOutlined from '@mui/icons-material/DownloadOutlined';
import { Alert, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { saveBlob } from '@/engine/web/browser/storage';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { CopyText } from '@/engine/web/widgets/CopyText';
import { FormDialog } from '@/engine/web/widgets/dialogs';
import { PageFooter } from '@/engine/web/widgets/PageFooter';
import { SYSTEM_CALLS } from '../calls';
import { newKey } from './newKey';
import { Entry, PasswordDialog } from './PasswordDialog';

const TYPED_BACK = 8;

const KEEP_IT: Label = [
  '尚未加密的备份和此后的备份都会加密，只有这把密钥能打开。它只显示这一次，服务器不保存，丢失后无法找回。请存两份，放在服务器以外的地方，比如 U 盘和保险柜里的打印件。',
  'Later backups, and any not yet encrypted, will open only with this key. It is shown only now: the server does not keep it, and nobody can recover it. Keep two copies away from the server, such as a USB stick and a printout in a safe.',
];
const KEEP_THE_FORMER: Label = [
  '此前的备份仍须用原来的密钥打开，在它们过期之前请勿丢弃原密钥。',
  'Earlier backups still open only with the former key. Keep it until they have expired.',
];

interface KeyDialogProps extends OverlayProps {
  /** The public key that is in use, if any. */
  readonly replaces?: string;
}

export function KeyDialog({ replaces = '', onClose }: KeyDialogProps): ReactElement {
  const say = useSay();
  const [{ secret, publicKey, file }] = useState(() => newKey(location.host));
  const [saved, setSaved] = useState(false);
  const title: Label = replaces
    ? ['更换恢复密钥', 'Replace the recovery key']
    : ['生成恢复密钥', 'Make a recovery key'];
  if (!saved) {
    const name = `oral-health-recovery-key-${publicKey.slice(-6)}.txt`;
    return (
      <FormDialog title={say(title)} onClose={onClose}>
        {({ onCancel }) => (
          <>
            <Stack spacing={2} sx={{ p: 3 }}>
              <Typography>{say(KEEP_IT)}</Typography>
              {replaces && <Alert severity="warning">{say(KEEP_THE_FORMER)}</Alert>}
              <CopyText text={secret} />
              <Button
                variant="outlined"
                startIcon={<DownloadOutlined />}
                onClick={() => saveBlob(new Blob([file], { type: 'text/plain' }), name)}
              >
                {say(['下载密钥文件', 'Download the key file'])}
              </Button>
            </Stack>
            <PageFooter
              onCancel={onCancel}
              confirm={{
                busy: false,
                label: ['已保存，下一步', 'I have saved it'],
                onClick: () => setSaved(true),
              }}
            />
          </>
        )}
      </FormDialog>
    );
  }
  const differs = say([
    '与密钥的结尾不符，请查看您保存的密钥',
    'The key does not end so. Look at the copy that you saved',
  ]);
  const send = async ({ password }: { password?: string }): Promise<void> => {
    await call('PUT', SYSTEM_CALLS.key, { body: { publicKey, replaces, password }, quiet: true });
    toast(say(['恢复密钥已启用', 'The recovery key is in use']), 'success');
  };
  const back = <Button onClick={() => setSaved(false)}>{say(['上一步', 'Back'])}</Button>;
  return (
    <PasswordDialog title={title} send={send} onClose={onClose} buttons={back}>
      <Typography>
        {say([
          '请打开刚才保存的密钥，确认它确实存好了。完成这一步后密钥才会启用。',
          'Open the key that you saved, to make sure that you have it. It is not in use until then.',
        ])}
      </Typography>
      <Entry
        source="ending"
        label={[`密钥的最后 ${TYPED_BACK} 位`, `The key's last ${TYPED_BACK} characters`]}
        validate={(typed?: string) =>
          typed?.replace(/\s/g, '').toUpperCase() === secret.slice(-TYPED_BACK)
            ? undefined
            : differs
        }
      />
    </PasswordDialog>
  );
}
