import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import type { Row } from '../../../engine/core/resource';
import { useSay } from '../../../engine/web/i18n/say';
import { CopyText } from '../../../engine/web/widgets/CopyText';

interface OneTimePasswordDialogProps {
  readonly account: Row;
  readonly password: string;
  readonly onClose: () => void;
}

/** Only its button closes it: a stray click or key must not lose a password that is shown once. */
export function OneTimePasswordDialog(props: OneTimePasswordDialogProps): ReactElement {
  const { account, password, onClose } = props;
  const say = useSay();
  const phone = String(account.phone);
  return (
    <Dialog open fullWidth maxWidth="xs">
      <DialogTitle>{say(['一次性密码', 'One-time password'])}</DialogTitle>
      <DialogContent>
        <Typography sx={{ mb: 1.5 }}>
          {say([
            `请将此密码交给${account.displayName}（${phone}）：`,
            `Give this password to ${account.displayName} (${phone}):`,
          ])}
        </Typography>
        <CopyText text={password} />
        <Typography variant="body2" color="textSecondary" sx={{ mt: 1.5 }}>
          {say([
            '密码只显示这一次，首次登录后必须修改。',
            'It is shown only this once, and must be changed at the first sign-in.',
          ])}
        </Typography>
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {say(['我已记下', 'I have noted it'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
