import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { filesIn, type FileField } from '../../core/fileFields';
import type { UploadedFile } from '../../core/wire';
import { useSay } from '../i18n/say';
import { FileList, formatDuration } from '../widgets/upload/FileList';
import { Picture } from '../widgets/upload/Picture';
import type { Cell } from './renderer';

const IN_A_ROW = 32;

/** Small enough for a table's row. */
export function FileSummary({ value }: Cell<FileField>): ReactNode {
  const say = useSay();
  const [file, ...others] = filesIn<UploadedFile>(value);
  if (!file || others.length > 0) {
    return say([`${others.length + 1} 个文件`, `${others.length + 1} files`]);
  }
  const picture = file.type === 'image' ? file : file.thumbnail;
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, my: -0.5 }}>
      {picture && <Picture file={picture} size={IN_A_ROW} />}
      {file.duration ? formatDuration(file.duration) : !picture && file.name}
    </Box>
  );
}

export function FileDetail({ field, value }: Cell<FileField>): ReactElement {
  return <FileList kind={field.kind} files={filesIn<UploadedFile>(value)} />;
}
