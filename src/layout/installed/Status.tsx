import CloudOffOutlined from '@mui/icons-material/CloudOffOutlined';
import SystemUpdateAlt from '@mui/icons-material/SystemUpdateAlt';
import { Button } from '@mui/material';
import { useEffect, useState, type ReactNode } from 'react';
import { LinkBase } from 'react-admin';
import { restartPage } from '@/authProvider/leave';
import { confirm } from '@/engine/web/feedback';
import { say, useSay } from '@/engine/web/i18n/say';

/** Other windows go on with their own version, whose scripts the worker still has. */
async function update(worker: ServiceWorker): Promise<void> {
  const agreed = await confirm({
    message: say([
      '现在更新到新版本吗？本窗口将重新加载，待上传的记录和未保存的内容都会保留。',
      'Update to the new version now? This window reloads, and keeps its waiting saves and unsaved input.',
    ]),
    ok: say(['立即更新', 'Update now']),
    cancel: say(['稍后', 'Later']),
  });
  if (agreed && worker.state === 'installed') {
    navigator.serviceWorker.addEventListener('controllerchange', restartPage);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker takes none.
    worker.postMessage(null);
  } else if (agreed) {
    restartPage();
  }
}

interface Props {
  readonly offline: boolean;
  readonly worker: ServiceWorker | null;
}

const UNBROKEN = { flex: 'none', whiteSpace: 'nowrap' };

/** A network that is only slow has mostly answered by then. */
const DOUBT_MS = 2000;

function Offline(): ReactNode {
  const words = useSay();
  const [sure, setSure] = useState(!navigator.onLine);
  useEffect(() => {
    const timer = setTimeout(setSure, DOUBT_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    sure && (
      <Button
        component={LinkBase}
        to="/home/index"
        color="inherit"
        startIcon={<CloudOffOutlined />}
        sx={UNBROKEN}
      >
        {words(['离线', 'Offline'])}
      </Button>
    )
  );
}

/** An update is a button and no dialog, which would take the keys meant for a child's teeth. */
export default function Status({ offline, worker }: Props): ReactNode {
  const words = useSay();
  return (
    <>
      {offline && <Offline />}
      {worker && (
        <Button startIcon={<SystemUpdateAlt />} sx={UNBROKEN} onClick={() => void update(worker)}>
          {words(['新版本', 'Update'])}
        </Button>
      )}
    </>
  );
}
