import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import DialogTitle from '@mui/material/DialogTitle';
import IconButton from '@mui/material/IconButton';
import type { ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';
import type { OverlayProps } from './OnDemand';

export function OverlayTitle({ label, onClose }: OverlayProps & { label: Label }): ReactNode {
  const say = useSay();
  return (
    <Box sx={{ position: 'relative', display: 'grid', alignItems: 'center' }}>
      <DialogTitle>{say(label)}</DialogTitle>
      <IconButton
        aria-label={say(['关闭', 'Close'])}
        onClick={onClose}
        sx={{ position: 'absolute', right: 12 }}
      >
        <Close />
      </IconButton>
    </Box>
  );
}
