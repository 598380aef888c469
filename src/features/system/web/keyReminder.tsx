// Asks a super admin, on Home, for a recovery key until the site has one.
import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Role } from '@/config';
import { call } from '@/dataProvider/client';
import type { RecoveryKey } from '@/engine/core/wire';
import { useViewer } from '@/engine/web/api/providers';
import type { Extension } from '@/engine/web/extension';
import { useSay } from '@/engine/web/i18n/say';
import { useTab } from '@/engine/web/useTab';
import { useLoadedOverlay } from '@/engine/web/widgets/Boundary';
import { SYSTEM_CALLS, SYSTEM_PAGE } from '../calls';

function KeyReminder(): ReactNode {
  const say = useSay();
  const [{ role }, { active }] = [useViewer(), useTab()];
  const { data: key } = useQuery({
    queryKey: [SYSTEM_PAGE, SYSTEM_CALLS.key],
    queryFn: ({ signal }) =>
      call<RecoveryKey | null>('GET', SYSTEM_CALLS.key, { signal, quiet: true }),
    enabled: active && role === Role.superAdmin,
  });
  const [dialog, open] = useLoadedOverlay(async () => (await import('./KeyDialog')).KeyDialog);
  return (
    <>
      {key === null && (
        <Alert
          severity="warning"
          role="note"
          sx={{ mb: 1.5, alignItems: 'center' }}
          action={
            <Button onClick={open} sx={{ whiteSpace: 'nowrap' }}>
              {say(['生成恢复密钥', 'Make a recovery key'])}
            </Button>
          }
        >
          {say([
            '备份还没有加密，也不能下载或复制到别处。',
            'Backups are not encrypted yet, and cannot be downloaded or copied elsewhere.',
          ])}
        </Alert>
      )}
      {dialog}
    </>
  );
}

export const homeExtension: Extension = {
  Around: ({ children }) => (
    <>
      <KeyReminder />
      {children}
    </>
  ),
};
