import Upload from '@mui/icons-material/FileUploadOutlined';
import CircularProgress from '@mui/material/CircularProgress';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { MAX_SPREADSHEET_BYTES, MB } from '../../../config/files';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';
import { DropBox } from '../widgets/upload/DropBox';

interface DropZoneProps {
  /** What the file is, such as 名单文件. */
  readonly label: Label;
  readonly fileName: string | undefined;
  readonly busy: boolean;
  readonly onChoose: (file: File) => void;
}

const zone = { justifyContent: 'center', gap: 2, px: 2, borderRadius: 1, overflowWrap: 'anywhere' };

/** Takes the spreadsheet that is to be imported. */
export function DropZone({ label, fileName, busy, onChoose }: DropZoneProps): ReactElement {
  const say = useSay();
  const most = MAX_SPREADSHEET_BYTES / MB;
  return (
    <DropBox
      sx={{ ...zone, py: fileName ? 1.5 : 5 }}
      input={{ 'aria-label': say(label), accept: '.xlsx,.xls,.csv', disabled: busy }}
      onChoose={([file]) => file && onChoose(file)}
    >
      {busy ? (
        <CircularProgress size={32} aria-label={say(['正在读取', 'Reading'])} />
      ) : (
        <Upload color="primary" sx={{ fontSize: 32 }} />
      )}
      <div>
        <Typography sx={{ fontWeight: 500 }}>
          {fileName ??
            say([`点击选择或拖入${label[0]}`, `Choose or drop a ${label[1].toLowerCase()}`])}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {say(
            fileName
              ? ['点击或拖入文件以更换', 'Click or drop a file to replace it']
              : [
                  `XLSX、XLS 或 CSV，不超过 ${most} MB。先预览，确认后才导入。`,
                  `XLSX, XLS or CSV, up to ${most} MB. You see a preview before anything is imported.`,
                ],
          )}
        </Typography>
      </div>
    </DropBox>
  );
}
