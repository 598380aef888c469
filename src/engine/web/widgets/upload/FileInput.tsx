import Upload from '@mui/icons-material/FileUploadOutlined';
import { Box, Typography } from '@mui/material';
import { lazy, Suspense, useState, type DragEvent, type ReactElement } from 'react';
import { formatNames, formatSize, type Label } from '@/config';
import type { FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire';
import { useSay } from '../../i18n/say';
import type { ControlProps } from '../TextBox';
import { DropBox } from './DropBox';
import { FileList } from './FileList';
import { acceptedExtensions, looksAcceptable, maxFiles, useUploads, warn } from './intake';
import { RADIUS } from './Picture';

interface ChooserProps {
  readonly control: ControlProps;
  readonly field: FileField;
  /** The field holds its one file already. */
  readonly replaces: boolean;
  readonly highlighted: boolean;
  readonly onChoose: (files: File[]) => void;
}

function describeLimits(field: FileField): Label {
  const size = formatSize(field.maxBytes);
  const limit = maxFiles(field);
  const [zh, en] = field.accept ? formatNames(field.accept) : ['任意格式', 'Any format'];
  return limit > 1
    ? [`${zh}，最多 ${limit} 个，每个不超过 ${size}`, `${en}; up to ${limit} files of ${size}`]
    : [`${zh}，不超过 ${size}`, `${en}; up to ${size}`];
}

function Chooser({ control, field, replaces, highlighted, onChoose }: ChooserProps): ReactElement {
  const say = useSay();
  const { id, inputRef, invalid, describedBy, disabled, onBlur } = control;
  return (
    <DropBox
      sx={{ gap: 1.5, px: 1.5, py: 1, borderRadius: RADIUS, '& > div': { alignSelf: 'baseline' } }}
      highlighted={highlighted}
      onChoose={onChoose}
      input={{
        id,
        ref: inputRef,
        accept: acceptedExtensions(field)?.join(),
        multiple: maxFiles(field) > 1,
        disabled,
        'aria-invalid': invalid,
        'aria-describedby': `${id}-rules ${describedBy ?? ''}`,
        onBlur,
      }}
    >
      <Upload color="primary" />
      <div>
        {say(
          replaces
            ? ['点击或拖入文件以更换', 'Click or drop a file to replace it']
            : ['点击或拖入文件上传', 'Click or drop to upload'],
        )}
        <Typography variant="caption" component="p" color="textSecondary" id={`${id}-rules`}>
          {say(describeLimits(field))}
        </Typography>
      </div>
    </DropBox>
  );
}

const CropDialog = lazy(() => import('./CropDialog'));

interface FileInputProps {
  readonly control: ControlProps;
  readonly field: FileField;
  readonly files: readonly UploadedFile[];
  readonly onChange: (files: UploadedFile[]) => void;
  /** Takes each file in the server's place. */
  readonly upload?: (file: File) => Promise<UploadedFile>;
}

function tooMany(limit: number, chosen: number, total: number): Label {
  return [
    `当前限制选择 ${limit} 个文件，本次选择了 ${chosen} 个文件，共选择了 ${total} 个文件`,
    `The limit is ${limit}. You chose ${chosen} now, which makes ${total} in all`,
  ];
}

/** A field's files, and the place to choose or drop more. */
export default function FileInput({
  control,
  field,
  files,
  onChange,
  upload,
}: FileInputProps): ReactElement {
  const { progress, add, remove } = useUploads(field, files, onChange, upload);
  const [cropping, setCropping] = useState<{ file: File; url: string }>();
  const [dragging, setDragging] = useState(false);
  const limit = maxFiles(field);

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
