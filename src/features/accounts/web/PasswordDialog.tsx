import { Dialog, DialogContent } from '@mui/material';
import type { ReactNode } from 'react';
import type { OverlayProps } from '@/engine/web/widgets/Boundary';
import { OverlayTitle } from '@/engine/web/widgets/dialogs';
import { ChangePasswordForm } from './ChangePassword';

const WIDTH = 500;

export default function PasswordDialog({ onClose }: OverlayProps): ReactNode {
  return (
    <Dialog open onClose={onClose} slotProps={{ paper: { sx: { width: WIDTH } } }}>
      <OverlayTitle label={['修改密码', 'Change password']} onClose={onClose} />
      <DialogContent>
        <ChangePasswordForm onCancel={onClose} />
      </DialogContent>
    </Dialog>
  );
}
