// Images, files, video and audio. Everything that shows or sends a file loads on demand.
import { lazy, type ReactElement } from 'react';
import type { FlagField } from '../../core/fields';
import { filesIn, type FileField } from '../../core/fileFields';
import { flag } from './choice';
import { joined, type FilterProps, type Renderer } from './renderer';

const displays = (): Promise<typeof import('./fileDisplays')> => import('./fileDisplays');

function FileFilter({ field, ...filter }: FilterProps<FileField>): ReactElement {
  const words: FlagField['words'] = { on: ['已上传', 'Uploaded'], off: ['未上传', 'Not uploaded'] };
  return <flag.Filter {...filter} field={{ kind: 'flag', label: field.label, words }} />;
}

export const file: Renderer<FileField> = {
  Filter: FileFilter,
  Display: lazy(async () => ({ default: (await displays()).FileSummary })),
  Detail: lazy(async () => ({ default: (await displays()).FileDetail })),
  text: ({ value }, say) =>
    joined(
      filesIn(value).map(({ name }) => name),
      say,
    ),
};

export const files: Renderer<FileField> = { ...file, wide: true };
