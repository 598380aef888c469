import { Alert, Dialog, DialogContent } from '@mui/material';
import { use, type ReactNode } from 'react';
import { UnsavedWarningContext } from '@/engine/web/useTab';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { ChangePasswordForm } from './ChangePassword';

const WIDTH = 500;

export default function PasswordDialog({ onClose }: OverlayProps): ReactNode {
  // A new password ends the session, and with it every tab.
  const warning = use(UnsavedWarningContext)();
  return (
    <Dialog open onClose={onClose} slotProps={{ paper: { sx: { width: WIDTH } } }}>
      <OverlayTitle label={['修改密码', 'Change password']} onClose={onClose} />
      <DialogContent>
        {warning && (
          <Alert severity="warning" sx={{ mb: 2 }}>
            {warning}
          </Alert>
        )}
        <ChangePasswordForm onCancel={onClose} />
      </DialogContent>
    </Dialog>
  );
}
