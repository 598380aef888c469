import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import type { ReactElement } from 'react';
import { Button } from 'react-admin';
import { AsOnDesktop } from '../widgets/AsOnDesktop';
import { useLoadedOverlay } from '../widgets/Boundary';
import type { ExportTask } from './task';

interface ExportButtonProps {
  /** Called at the click. It should import the sheet writer, so that no page loads that sooner. */
  readonly prepare: () => Promise<ExportTask>;
}

/** react-admin's ExportButton makes one call, where the spec wants pages, progress and a cancel. */
export function ExportButton({ prepare }: ExportButtonProps): ReactElement {
  const [dialog, open] = useLoadedOverlay(async () => {
    const [{ ExportDialog }, task] = await Promise.all([import('./ExportDialog'), prepare()]);
    return ({ onClose }) => <ExportDialog task={task} onClose={onClose} />;
  });
  return (
    <>
      <AsOnDesktop>
        <Button label="ra.action.export" variant="outlined" onClick={open}>
          <FileDownloadOutlined />
        </Button>
      </AsOnDesktop>
      {dialog}
    </>
  );
}
