import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import Button from '@mui/material/Button';
import { lazy, useState, type ReactElement } from 'react';
import type { Resource } from '../../core/resource';
import { useSay } from '../i18n/say';
import { OnDemand, type Overlay } from '../widgets/Boundary';

function dialogFor(resource: Resource): Overlay {
  return lazy<Overlay>(async () => {
    const { ImportDialog } = await import('./ImportDialog');
    return { default: ({ onClose }) => <ImportDialog resource={resource} onClose={onClose} /> };
  });
}

export function ImportButton({ resource }: { readonly resource: Resource }): ReactElement {
  const say = useSay();
  const [dialog, setDialog] = useState<Overlay>();
  return (
    <>
      <Button
        variant="outlined"
        startIcon={<FileUploadOutlined />}
        onClick={() => setDialog(() => dialogFor(resource))}
      >
        {say(['导入', 'Import'])}
      </Button>
      {dialog && <OnDemand overlay={dialog} onClose={() => setDialog(undefined)} />}
    </>
  );
}
