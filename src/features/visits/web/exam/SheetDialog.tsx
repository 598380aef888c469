import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import type { ReactNode } from 'react';
import type { Label } from '../../../../config/label';
import { useSay } from '../../../../engine/web/i18n/say';

interface Props {
  readonly title: Label;
  readonly action: Label;
  readonly disabled: boolean;
  readonly onSubmit: () => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A form over the sheet. A stray tap beside it does not close it. */
export function SheetDialog({
  title,
  action,
  disabled,
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  const say = useSay();
  return (
    <Dialog
      open
      fullWidth
      disableRestoreFocus
      onClose={(_, why) => why === 'escapeKeyDown' && onClose()}
    >
      <DialogTitle>{say(title)}</DialogTitle>
      <DialogContent className="exam-fields exam-dialog">{children}</DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{say(['取消', 'Cancel'])}</Button>
        <Button variant="contained" disabled={disabled} onClick={onSubmit}>
          {say(action)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
