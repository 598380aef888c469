import Box from '@mui/material/Box';
import { lazy, Suspense, useState, type DragEvent, type ReactElement } from 'react';
import type { Label } from '../../../../config/label';
import type { FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire/files';
import type { ControlProps } from '../control';
import { Chooser } from './Chooser';
import { FileList } from './FileList';
import { looksAcceptable, warn } from './intake';
import { limitOf, useUploads } from './useUploads';

const CropDialog = lazy(() => import('./CropDialog'));

interface FileInputProps {
  readonly control: ControlProps;
  readonly field: FileField;
  readonly files: readonly UploadedFile[];
  readonly onChange: (files: UploadedFile[]) => void;
}

function tooMany(limit: number, chosen: number, total: number): Label {
  return [
    `当前限制选择 ${limit} 个文件，本次选择了 ${chosen} 个文件，共选择了 ${total} 个文件`,
    `The limit is ${limit}. You chose ${chosen} now, which makes ${total} in all`,
  ];
}

/** A field's files, and the place to choose or drop more. */
export function FileInput({ control, field, files, onChange }: FileInputProps): ReactElement {
  const { progress, add, remove } = useUploads(field, files, onChange);
  const [cropping, setCropping] = useState<{ file: File; url: string }>();
  const [dragging, setDragging] = useState(false);
  const limit = limitOf(field);

  const choose = (chosen: File[]): void => {
    const total = files.length + chosen.length;
    if ((limit === 1 ? chosen.length : total) > limit) {
      return warn(tooMany(limit, chosen.length, total));
    }
    for (const file of chosen.filter((one) => looksAcceptable(field, one))) {
      if (field.kind === 'image' && field.crop) {
        setCropping({ file, url: URL.createObjectURL(file) });
      } else {
        void add(file);
      }
    }
  };
  const onDrag = (event: DragEvent): void => {
    // Left to itself, the browser would open a dropped file in place of the form.
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop' && !control.disabled) {
      choose([...event.dataTransfer.files]);
    }
  };
  return (
    <>
      <Box
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
        sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1 }}
      >
        <Chooser
          control={control}
          field={field}
          replaces={limit === 1 && files.length > 0}
          highlighted={dragging}
          onChoose={choose}
        />
        {files.length > 0 && (
          <FileList
            kind={field.kind}
            files={files}
            progress={progress}
            onRemove={control.disabled ? undefined : remove}
          />
        )}
      </Box>
      {cropping && field.kind === 'image' && (
        <Suspense>
          <CropDialog
            field={field}
            {...cropping}
            onClose={(result) => {
              URL.revokeObjectURL(cropping.url);
              setCropping(undefined);
              if (result) {
                void add(result);
              }
            }}
          />
        </Suspense>
      )}
    </>
  );
}
