import Upload from '@mui/icons-material/FileUploadOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { formatNames, formatSize } from '../../config/files';
import type { Label } from '../../config/label';
import { useSay } from '../../i18n/say';
import type { FileField } from '../../manifest/fileFields';
import type { ControlProps } from '../control';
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

/** The real input lies unseen over the box, so clicks, the keyboard and the label all reach it. */
export function Chooser({
  control,
  field,
  replaces,
  highlighted,
  onChoose,
}: ChooserProps): ReactElement {
  const say = useSay();
  const { id, inputRef, invalid, describedBy, disabled, onBlur } = control;
  const lit = { borderColor: 'primary.main', bgcolor: 'action.hover' };
  return (
    <Box
      sx={{
        position: 'relative',
        display: 'flex',
        alignItems: 'center',
        gap: 1.5,
        px: 1.5,
        py: 1,
        border: '1px dashed',
        borderColor: invalid ? 'error.main' : 'action.disabled',
        borderRadius: RADIUS,
        ...(highlighted && lit),
        '& > div': { alignSelf: 'baseline' },
        '&:hover': lit,
        '&:has(:focus-visible)': { outline: 2, outlineColor: 'primary.main' },
        '& input': {
          position: 'absolute',
          inset: 0,
          width: '100%',
          opacity: 0,
          fontSize: 0,
          cursor: 'pointer',
        },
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
      <input
        type="file"
        id={id}
        ref={inputRef}
        title=""
        accept={extensionsOf(field)?.join()}
        multiple={limitOf(field) > 1}
        disabled={disabled}
        aria-invalid={invalid}
        aria-describedby={`${id}-rules ${describedBy ?? ''}`}
        onBlur={onBlur}
        onChange={({ target }) => {
          onChoose([...(target.files ?? [])]);
          // Choosing the same file again must count as a change.
          target.value = '';
        }}
      />
    </Box>
  );
}
