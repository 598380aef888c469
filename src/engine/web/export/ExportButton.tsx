import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import { lazy, useState, type ReactElement } from 'react';
import { Button } from 'react-admin';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import { OnDemand, type Overlay } from '../widgets/Boundary';
import type { ExportTask } from './runExport';

interface ExportButtonProps {
  /** Called at the click. It should import the sheet writer, so that no page loads that sooner. */
  readonly prepare: () => Promise<ExportTask>;
}

/** react-admin's ExportButton makes one call, where the spec wants pages, progress and a cancel. */
export function ExportButton({ prepare }: ExportButtonProps): ReactElement {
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
      <AsOnDesktop>
        <Button label="ra.action.export" variant="outlined" onClick={start}>
          <FileDownloadOutlined />
        </Button>
      </AsOnDesktop>
      {dialog && <OnDemand overlay={dialog} onClose={() => setDialog(undefined)} />}
    </>
  );
}
