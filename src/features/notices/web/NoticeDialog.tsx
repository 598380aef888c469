import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import Typography from '@mui/material/Typography';
import { useNavigate } from 'ra-core';
import type { ReactElement } from 'react';
import { formatTime } from '../../../config/calendar';
import { authorLabel } from '../../../config/roles';
import { useSay } from '../../../engine/web/i18n/say';
import { linkOf, wordsOf, type NoticeRow } from './notices';

interface Props {
  readonly row: NoticeRow;
  readonly onClose: () => void;
}

/** One notice in full. */
export function NoticeDialog({ row, onClose }: Props): ReactElement {
  const say = useSay();
  const navigate = useNavigate();
  const link = linkOf(row);
  return (
    <Dialog open fullWidth onClose={onClose} sx={{ overflowWrap: 'anywhere' }}>
      <DialogTitle>{say(wordsOf(row, 'title'))}</DialogTitle>
      <DialogContent>
        <Typography variant="body2" color="textSecondary" gutterBottom>
          {say(authorLabel(row.createdBy))} · {formatTime(row.createdAt)}
        </Typography>
        <Typography sx={{ whiteSpace: 'pre-wrap' }}>{say(wordsOf(row, 'body'))}</Typography>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{say(['关闭', 'Close'])}</Button>
        {link && (
          <Button
            variant="contained"
            onClick={() => {
              onClose();
              navigate(link);
            }}
          >
            {say(['前往查看', 'Open'])}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
