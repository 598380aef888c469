import CloudUploadOutlined from '@mui/icons-material/CloudUploadOutlined';
import ErrorOutlined from '@mui/icons-material/ErrorOutlined';
import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { useObserved } from '@/engine/web/browser/observable';
import { useSay } from '@/engine/web/i18n/say';
import { WAITING_PATH } from '../models/links';
import { waitingWork } from './state';

/** Shows on every page that saves have not reached the server, and leads to their list. */
export function WaitingSaves(): ReactNode {
  const say = useSay();
  const saves = useObserved(waitingWork);
  const held = saves.filter(({ hold }) => hold);
  const counted = held.length > 0 ? held : saves;
  const [first] = counted;
  if (!first) {
    return null;
  }
  const count = counted.length;
  return (
    <Button
      component={LinkBase}
      to={WAITING_PATH}
      color={first.hold ? 'error' : 'warning'}
      startIcon={first.hold ? <ErrorOutlined /> : <CloudUploadOutlined />}
      sx={{ flex: 'none', whiteSpace: 'nowrap' }}
    >
      {say(
        first.hold
          ? [`${count} 条需处理`, `${count} held`]
          : [`${count} 条待上传`, `${count} waiting`],
      )}
    </Button>
  );
}
