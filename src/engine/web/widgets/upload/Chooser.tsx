import Upload from '@mui/icons-material/FileUploadOutlined';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { formatNames, formatSize } from '../../../../config/files';
import type { Label } from '../../../../config/label';
import type { FileField } from '../../../core/fileFields';
import { useSay } from '../../i18n/say';
import type { ControlProps } from '../control';
import { DropBox } from './DropBox';
import { extensionsOf } from './intake';
import { RADIUS } from './Picture';
import { limitOf } from './useUploads';

interface ChooserProps {
  readonly control: ControlProps;
  readonly field: FileField;
  /** The field holds its one file already. */
  readonly replaces: boolean;
  readonly highlighted: boolean;
  readonly onChoose: (files: File[]) => void;
}

function rulesOf(field: FileField): Label {
  const size = formatSize(field.maxBytes);
  const limit = limitOf(field);
  const [zh, en] = field.accept ? formatNames(field.accept) : ['任意格式', 'Any format'];
  return limit > 1
    ? [`${zh}，最多 ${limit} 个，每个不超过 ${size}`, `${en}; up to ${limit} files of ${size}`]
    : [`${zh}，不超过 ${size}`, `${en}; up to ${size}`];
}

export function Chooser({
  control,
  field,
  replaces,
  highlighted,
  onChoose,
}: ChooserProps): ReactElement {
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
        accept: extensionsOf(field)?.join(),
        multiple: limitOf(field) > 1,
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
          {say(rulesOf(field))}
        </Typography>
      </div>
    </DropBox>
  );
}
