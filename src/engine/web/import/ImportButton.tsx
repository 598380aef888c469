import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import type { Resource } from '../../core/resource';
import { useSay } from '../i18n/say';
import { useLoadedOverlay } from '../widgets/Boundary';

export function ImportButton({ resource }: { readonly resource: Resource }): ReactElement {
  const say = useSay();
  const [dialog, open] = useLoadedOverlay(async () => {
    const { ImportDialog } = await import('./ImportDialog');
    return ({ onClose }) => <ImportDialog resource={resource} onClose={onClose} />;
  });
  return (
    <>
      <Button variant="outlined" startIcon={<FileUploadOutlined />} onClick={open}>
        {say(['导入', 'Import'])}
      </Button>
      {dialog}
    </>
  );
}
