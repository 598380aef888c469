import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useObserved } from '../../../../engine/web/browser/observable';
import { useSay } from '../../../../engine/web/i18n/say';
import { queueTrouble, waitingSaves } from '../queue';

/** Says when saves cannot be kept or cannot be sent, and is silent while all is well. */
export function QueueNotice({ storageFailed }: { readonly storageFailed: boolean }): ReactNode {
  const say = useSay();
  const trouble = useObserved(queueTrouble);
  const count = useObserved(waitingSaves).length;
  if (storageFailed || trouble === 'storage') {
    return (
      <Alert severity="error">
        {say([
          '无法保存：浏览器的本地存储已满或不可用。录入的内容仍在本页，请勿关闭；清理设备空间或退出无痕模式后再保存。',
          "Cannot save: the browser's storage is full or unavailable. What you typed is still on this page, so keep it open. Free some space or leave private browsing, then save again.",
        ])}
      </Alert>
    );
  }
  return (
    trouble &&
    count > 0 && (
      <Alert severity="warning" role="status" className="exam-offline">
        {say([
          `暂时连不上服务器。${count} 条记录已存在本机，联网后自动上传，可以继续检查。`,
          `The server is out of reach. ${count} saved on this device will be sent by themselves. Carry on.`,
        ])}
      </Alert>
    )
  );
}
