import { AlertTitle } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { useDataProvider, useListContext } from 'react-admin';
import { joinedBy, type Label } from '@/config';
import type { Resource, Row } from '../../core/resource';
import { ApiError } from '../api/ApiError';
import { useProgress } from '../api/useProgress';
import { useExtension } from '../extension';
import { confirm, toast } from '../feedback';
import { useSay } from '../i18n/say';
import { Notice } from '../widgets/Placeholder';

// The deletion goes on whether or not its bar can be fetched.
const WorkProgress = lazy(() =>
  import('../widgets/WorkProgress').catch(() => ({ default: (): ReactNode => null })),
);

interface Deleter {
  readonly deleteRow: (row: Row) => Promise<void>;
  /** A slow deletion's bar, then why it was refused, which a toast would not show for long enough. */
  readonly report: ReactElement | undefined;
}

export function useDeleteRow(resource: Resource): Deleter {
  const say = useSay();
  const dataProvider = useDataProvider();
  const { deletionWarnings } = useExtension();
  const { page, perPage, total = 0, setPage } = useListContext<Row>();
  const [refused, setRefused] = useState<{ reason: string; name: string }>();

  const [progress, follow] = useProgress();

  const deleteRow = async (row: Row): Promise<void> => {
    const { id, displayName: name } = row;
    // A call that fails has shown its message.
    const warnings = await (deletionWarnings?.([row]).catch(() => undefined) ?? []);
    if (!warnings) {
      return;
    }
    const question: Label = [
      `确定删除“${name}”吗？删除后无法恢复。`,
      `Delete “${name}”? This cannot be undone.`,
    ];
    const message = say(joinedBy(['', ' '], [question, ...warnings]));
    if (!(await confirm({ message, ok: say(['删除', 'Delete']), danger: true }))) {
      return;
    }
    setRefused(undefined);
    try {
      await follow((onProgress) =>
        dataProvider.delete(resource.name, { id, meta: { quiet: true, onProgress } }),
      );
      toast(say(['删除成功', 'Deleted']), 'success');
      // Left to itself, react-admin goes from an emptied last page back to the first.
      setPage(Math.min(page, Math.max(Math.ceil((total - 1) / perPage), 1)));
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      setRefused({ reason: error.message, name });
    }
  };

  const report = refused && (
    <Notice severity="warning" onClose={() => setRefused(undefined)}>
      <AlertTitle>{say([`未能删除：${refused.name}`, `Not deleted: ${refused.name}`])}</AlertTitle>
      {refused.reason}
    </Notice>
  );
  const bar = progress && (
    <Suspense>
      <WorkProgress progress={progress} />
    </Suspense>
  );
  return { deleteRow, report: bar ?? report };
}
