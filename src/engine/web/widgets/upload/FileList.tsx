import Box from '@mui/material/Box';
import type { ReactElement } from 'react';
import type { FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire/files';
import { FileCard } from './FileCard';

interface FileListProps {
  readonly kind: FileField['kind'];
  readonly files: readonly UploadedFile[];
  readonly progress?: Readonly<Record<string, number>>;
  readonly onRemove?: (file: UploadedFile) => void;
}

export function FileList({ kind, files, progress, onRemove }: FileListProps): ReactElement {
  return (
    <Box
      component="ul"
      sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, m: 0, p: '1px', listStyle: 'none' }}
    >
      {files.map((file) => (
        <FileCard
          key={file.key}
          kind={kind}
          file={file}
          album={files}
          progress={progress?.[file.key]}
          onRemove={onRemove && (() => onRemove(file))}
        />
      ))}
    </Box>
  );
}
