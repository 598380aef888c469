import Upload from '@mui/icons-material/FileUploadOutlined';
import Box from '@mui/material/Box';
import CircularProgress from '@mui/material/CircularProgress';
import Typography from '@mui/material/Typography';
import { useState, type ReactElement } from 'react';
import { MAX_SPREADSHEET_BYTES, MB } from '../../config/files';
import { useSay } from '../../i18n/say';

interface DropZoneProps {
  readonly fileName: string | undefined;
  readonly busy: boolean;
  readonly onChoose: (file: File) => void;
}

const lit = { borderColor: 'primary.main', bgcolor: 'action.hover' };

const zone = {
  position: 'relative',
  display: 'flex',
  alignItems: 'center',
  justifyContent: 'center',
  gap: 2,
  px: 2,
  border: '1px dashed',
  borderColor: 'action.disabled',
  borderRadius: 1,
  overflowWrap: 'anywhere',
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
};

/** The real input lies unseen over the box, and takes clicks, keys and dropped files itself. */
export function DropZone({ fileName, busy, onChoose }: DropZoneProps): ReactElement {
  const say = useSay();
  const [dragging, setDragging] = useState(false);
  const most = MAX_SPREADSHEET_BYTES / MB;
  return (
    <Box sx={{ ...zone, ...(dragging && lit), py: fileName ? 1.5 : 5 }}>
      {busy ? (
        <CircularProgress size={32} aria-label={say(['正在读取名单', 'Reading the roster'])} />
      ) : (
        <Upload color="primary" sx={{ fontSize: 32 }} />
      )}
      <div>
        <Typography sx={{ fontWeight: 500 }}>
          {fileName ?? say(['点击选择或拖入名单文件', 'Choose or drop a roster file'])}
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
      <input
        type="file"
        title=""
        aria-label={say(['名单文件', 'Roster file'])}
        accept=".xlsx,.xls,.csv"
        disabled={busy}
        onDragEnter={() => setDragging(true)}
        onDragLeave={() => setDragging(false)}
        onDrop={() => setDragging(false)}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) {
            onChoose(file);
          }
          // Choosing the same file again, once mended, must count as a change.
          target.value = '';
        }}
      />
    </Box>
  );
}
