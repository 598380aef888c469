// Keeps backups from filling a disk, and tells when one is filling.
import { statfs } from 'node:fs/promises';
import { formatSize, MB } from '@/config';
import type { DiskSpace } from '../../core/wire';

const GB = 1024 * MB;

async function spaceAt(folder: string): Promise<{ free: number; size: number; reserve: number }> {
  const { bavail, blocks, bsize } = await statfs(folder);
  const size = blocks * bsize;
  return { free: bavail * bsize, size, reserve: Math.min(size / 20, 2 * GB) };
}

/** Passes a file's chunks on, and fails before they take the room that a database there needs. */
export async function* whileRoomIn(
  folder: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) {
    const { free, reserve } = await spaceAt(folder);
    if (free < reserve) {
      const message = `ENOSPC: a backup leaves ${formatSize(reserve)} free, and ${folder} has no room beyond that`;
      throw Object.assign(new Error(message), { code: 'ENOSPC' });
    }
    yield chunk;
  }
}

/** Leaves out the folders that do not exist yet. A disk is low well before a backup would fail. */
export async function disksAt(
  folders: readonly string[],
  backupSize: number,
): Promise<DiskSpace[]> {
  const measure = async (folder: string): Promise<DiskSpace> => {
    const { free, size, reserve } = await spaceAt(folder);
    const wanted = Math.max(Math.min(size / 10, 10 * GB), reserve + 2 * backupSize);
    return { folder, free, size, low: size > 0 && free < wanted };
  };
  const disks = (await Promise.all(folders.map((each) => measure(each).catch(() => [])))).flat();
  // Two folders on one disk are told of once.
  return disks.filter(
    (disk, index) =>
      index === disks.findIndex((one) => one.size === disk.size && one.low === disk.low),
  );
}
