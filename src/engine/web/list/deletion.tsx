import { AlertTitle } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { useDataProvider, useListContext } from 'react-admin';
import { joinedBy, type Label } from '@/config';
import type { Resource, Row } from '../../core/resource';
import { BulkError } from '../api/ApiError';
import { useProgress } from '../api/useProgress';
import { useExtension } from '../extension';
import { confirm, toast } from '../feedback';
import { useSay } from '../i18n/say';
import { joined } from '../kinds/renderer';
import { Notice } from '../widgets/Placeholder';

// The deletion goes on whether or not its bar can be fetched.
const WorkProgress = lazy(() =>
  import('../widgets/WorkProgress').catch(() => ({ default: (): ReactNode => null })),
);

interface Deleter {
  readonly deleteRows: (rows: readonly Row[]) => Promise<void>;
  /** A slow deletion's bar, then the rows that were refused, which a toast would not show for long enough. */
  readonly report: ReactElement | undefined;
}

function confirmation(rows: readonly Row[]): Label {
  const name = rows[0]?.displayName;
  return rows.length === 1
    ? [`确定删除“${name}”吗？删除后无法恢复。`, `Delete “${name}”? This cannot be undone.`]
    : [
        `确定删除选中的 ${rows.length} 条记录吗？删除后无法恢复。`,
        `Delete the ${rows.length} selected records? This cannot be undone.`,
      ];
}

export function useDeleteRows(resource: Resource): Deleter {
  const say = useSay();
  const dataProvider = useDataProvider();
  const { deletionWarnings } = useExtension();
  const { page, perPage, total = 0, setPage } = useListContext<Row>();
  const [refused, setRefused] = useState<{ reason: string; names: string[] }>();

  const [progress, follow] = useProgress();

  /** Gives the number of rows that are gone. */
  const remove = async (rows: readonly Row[]): Promise<number> => {
    // Newest first, since in a tree it is the newer rows that refer to the older.
    const ids = rows.map(({ id }) => id).sort((one, other) => other - one);
    try {
      await follow((onProgress) =>
        dataProvider.deleteMany(resource.name, { ids, meta: { quiet: true, onProgress } }),
      );
      toast(say(['删除成功', 'Deleted']), 'success');
      return ids.length;
    } catch (error) {
      if (!(error instanceof BulkError)) {
        throw error;
      }
      const left = rows.filter(({ id }) => !error.done.includes(id));
      setRefused({ reason: error.message, names: left.map(({ displayName }) => displayName) });
      return error.done.length;
    }
  };

  const deleteRows = async (rows: readonly Row[]): Promise<void> => {
    // A call that fails has shown its message.
    const warnings = await (deletionWarnings?.(rows).catch(() => undefined) ?? []);
    if (!warnings) {
      return;
    }
    const message = say(joinedBy(['', ' '], [confirmation(rows), ...warnings]));
    if (!(await confirm({ message, ok: say(['删除', 'Delete']), danger: true }))) {
      return;
    }
    setRefused(undefined);
    const deleted = await remove(rows);
    // Left to itself, react-admin goes from an emptied last page back to the first.
    setPage(Math.min(page, Math.max(Math.ceil((total - deleted) / perPage), 1)));
  };

  const names = joined(refused?.names ?? [], say);
  const report = refused && (
    <Notice severity="warning" onClose={() => setRefused(undefined)}>
      <AlertTitle>{say([`未能删除：${names}`, `Not deleted: ${names}`])}</AlertTitle>
      {refused.reason}
    </Notice>
  );
  const bar = progress && (
    <Suspense>
      <WorkProgress progress={progress} />
    </Suspense>
  );
  return { deleteRows, report: bar ?? report };
}
