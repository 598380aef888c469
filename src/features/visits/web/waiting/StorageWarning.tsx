import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSay } from '@/engine/web/i18n/say';

/** Room for a day's photos. */
const LOW_MB = 100;

interface Room {
  /** Undefined if the browser does not tell. */
  readonly freeMb?: number;
  /** Whether the browser has agreed not to clear the storage by itself. */
  readonly isPersistent: boolean;
}

let persisting: Promise<boolean> | undefined;

async function askForRoom(): Promise<Room> {
  // Plain HTTP has no `storage`.
  const storage = navigator.storage as StorageManager | undefined;
  // Firefox asks the user, who may never answer.
  persisting ??= storage?.persist().catch(() => false);
  const { quota, usage = 0 } = (await storage?.estimate()) ?? {};
  return {
    freeMb: quota === undefined ? undefined : Math.max(0, Math.floor((quota - usage) / 1e6)),
    isPersistent: (await Promise.race([persisting, storage?.persisted()])) ?? false,
  };
}

/** Asks the browser to keep its storage for good, and watches how much is left. */
export function useRoom(): Room | undefined {
  return useQuery({
    queryKey: ['room'],
    queryFn: askForRoom,
    refetchInterval: 30_000,
  }).data;
}

export function StorageWarning(): ReactNode {
  const say = useSay();
  const free = useRoom()?.freeMb ?? Infinity;
  return (
    free < LOW_MB && (
      <Alert severity="warning">
        {say([
          `本机存储空间只剩 ${free} MB。请少拍照片、尽快联网上传，或清理本机的其他文件；不要清除浏览器数据。`,
          `Only ${free} MB of storage is left. Take fewer photos, get online soon, or delete other files. Do not clear the browser's data.`,
        ])}
      </Alert>
    )
  );
}
