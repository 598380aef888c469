import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  LinearProgress,
} from '@mui/material';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { toast } from '../feedback';
import { useSay } from '../i18n/say';
import type { OverlayProps } from '../widgets/Boundary';
import { OverlayTitle } from '../widgets/dialogs';
import type { ExportTask, Progress } from './task';

interface AttemptProps {
  readonly task: Pick<ExportTask, 'run'>;
  readonly onDone: () => void;
  readonly onFailed: (reason: string) => void;
}

/** Exports for as long as it is mounted, so whatever closes the dialog also stops the work. */
function Attempt({ task, onDone, onFailed }: AttemptProps): ReactElement {
  const say = useSay();
  const [{ done, total }, setProgress] = useState<Progress>({ done: 0, total: 0 });
  const fail = useEffectEvent(onFailed);
  const finish = useEffectEvent((count: number): void => {
    if (count > 0) {
      toast(say([`已导出 ${count} 条记录`, `Records exported: ${count}`]), 'success');
    } else {
      toast(say(['没有可导出的记录', 'There is nothing to export']), 'warning');
    }
    onDone();
  });
  useEffect(() => {
    const stop = new AbortController();
    task.run(stop.signal, setProgress).then(finish, (error: Error) => {
      if (!stop.signal.aborted) {
        fail(error.message);
      }
    });
    return () => stop.abort();
  }, [task]);

  const percent = total > 0 ? Math.floor((done / total) * 100) : 0;
  return (
    <>
      <Box sx={{ display: 'flex', justifyContent: 'space-between', py: 1, typography: 'body2' }}>
        <span>
          {total > 0
            ? say([`已读取 ${done} / ${total} 条`, `Read ${done} of ${total}`])
            : say(['正在读取…', 'Reading…'])}
        </span>
        <span>{percent}%</span>
      </Box>
      <LinearProgress
        variant="determinate"
        value={percent}
        aria-label={say(['导出进度', 'Export progress'])}
        sx={{ height: 8, borderRadius: 4 }}
      />
    </>
  );
}

/** Starts as it opens, unless there are ticked rows to offer, and closes once the file is saved. */
export function ExportDialog({ task, onClose }: OverlayProps & { task: ExportTask }): ReactElement {
  const say = useSay();
  const [failure, setFailure] = useState<string>();
  const { ticked } = task;
  const [chosen, setChosen] = useState<AttemptProps['task'] | undefined>(ticked ? undefined : task);
  return (
    // The second click of a double click lands on the backdrop, and must not cancel.
    <Dialog open fullWidth maxWidth="xs" onClose={(_, by) => by === 'escapeKeyDown' && onClose()}>
      <OverlayTitle label={[`导出${task.title}`, `Export: ${task.title}`]} onClose={onClose} />
      <DialogContent>
        {!chosen ? (
          say([
            '只导出勾选的记录，还是导出符合搜索条件的全部记录？',
            'Export only the ticked rows, or all that match the search?',
          ])
        ) : failure === undefined ? (
          <Attempt task={chosen} onDone={onClose} onFailed={setFailure} />
        ) : (
          <Alert severity="error">
            {say([`导出失败，未生成文件：${failure}`, `No file was saved. ${failure}`])}
          </Alert>
        )}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['取消', 'Cancel'])}
        </Button>
        {ticked && !chosen && (
          <>
            <Button variant="outlined" onClick={() => setChosen(task)}>
              {say(['导出全部', 'Export all'])}
            </Button>
            <Button variant="contained" onClick={() => setChosen(ticked)}>
              {say([`导出勾选的 ${ticked.count} 条`, `Export ${ticked.count} ticked`])}
            </Button>
          </>
        )}
        {failure !== undefined && (
          <Button variant="contained" onClick={() => setFailure(undefined)}>
            {say(['重试', 'Try again'])}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
