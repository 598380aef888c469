import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import { lazy, useState, type ReactElement } from 'react';
import { useSay } from '../i18n/say';
import { OnDemand, type Overlay } from '../widgets/OnDemand';
import type { ExportTask } from './runExport';

interface ExportButtonProps {
  /** Called at the click. It imports the writer, which no page needs before. */
  readonly prepare: () => Promise<ExportTask>;
}

/** The Export button, and the dialog that it opens. */
export function ExportButton({ prepare }: ExportButtonProps): ReactElement {
  const say = useSay();
  const [dialog, setDialog] = useState<Overlay>();
  const start = (): void => {
    const opened = lazy<Overlay>(async () => {
      const [{ ExportDialog }, task] = await Promise.all([import('./ExportDialog'), prepare()]);
      return { default: ({ onClose }) => <ExportDialog task={task} onClose={onClose} /> };
    });
    setDialog(() => opened);
  };
  return (
    <>
      <Button variant="outlined" startIcon={<FileDownloadOutlined />} onClick={start}>
        {say(['导出', 'Export'])}
      </Button>
      {dialog && <OnDemand overlay={dialog} onClose={() => setDialog(undefined)} />}
    </>
  );
}
