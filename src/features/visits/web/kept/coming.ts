import { say } from '@/engine/web/i18n/say';
import { isLost, type KeptKind } from './keeping';
import { askStates, currentVisits, refetchVisit } from './watch';

function storageRefused(): Error {
  return new Error(
    say([
      '浏览器无法保存。请腾出设备空间，且不要使用无痕模式。',
      'The browser would not store it. Free some space, and do not use a private window.',
    ]),
  );
}

/** Fetches the coming days' visits, and again those that are kept. Gives how many; rejects unless all came. */
export async function fetchComing(kinds: readonly KeptKind[]): Promise<number> {
  const visits = await currentVisits().catch(() => Promise.reject(storageRefused()));
  let count = 0;
  const cutOff = (cause: unknown): never => {
    const message = say([
      `未能全部下载（已完成 ${count} 项），请检查网络后重试`,
      `Not all were fetched (${count} done). Check the network and try again.`,
    ]);
    throw new Error(message, { cause });
  };
  for (const kind of kinds) {
    const { coming } = await askStates(kind, []).catch(cutOff);
    const kept = visits.filter((visit) => visit.kind === kind.name).map(({ id }) => id);
    for (const id of new Set([...coming, ...kept])) {
      const fetched = await refetchVisit(kind, id).catch((error: unknown) =>
        isLost(error) ? undefined : cutOff(error),
      );
      if (fetched?.stored === false) {
        throw storageRefused();
      }
      count += fetched ? 1 : 0;
    }
  }
  return count;
}
