import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Query } from '../../core/wire/envelope';
import type { Workbook } from '../../core/wire/import';
import { useApi } from '../api/providers';
import { saveBlob } from '../browser/storage';
import { useSay } from '../i18n/say';

interface TemplateButtonProps {
  readonly path: string;
  readonly query?: Query;
}

export function TemplateButton({ path, query }: TemplateButtonProps): ReactElement {
  const say = useSay();
  const api = useApi();
  const { mutate, isPending } = useMutation({
    async mutationFn() {
      const { name, base64 } = await api.call<Workbook>('GET', path, { query });
      saveBlob(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]), name);
    },
  });
  return (
    <Button
      variant="outlined"
      startIcon={<FileDownloadOutlined />}
      disabled={isPending}
      onClick={() => mutate()}
      sx={{ flex: 'none' }}
    >
      {say(['下载模板', 'Download template'])}
    </Button>
  );
}
