import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Dialog from '@mui/material/Dialog';
import DialogTitle from '@mui/material/DialogTitle';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import type { PanelProps } from './panel';
import { useCancel } from './useCancel';
import { useUnsavedWork } from './useTab';
import { ToolButton } from './widgets/ToolButton';
import { useNarrow } from './widgets/useNarrow';

interface FormDialogProps {
  readonly title: string;
  /** Wide enough for two columns. */
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: (frame: Omit<PanelProps, 'resource'>) => ReactElement;
}

/** A dialog that asks before it closes over unsaved work. */
export function FormDialog({ title, wide, onClose, children }: FormDialogProps): ReactElement {
  const [dirty, setDirty] = useState(false);
  useUnsavedWork(dirty);
  const cancel = useCancel(dirty, onClose);
  return (
    <Dialog
      open
      fullWidth
      fullScreen={useNarrow()}
      maxWidth={false}
      slotProps={{ paper: { sx: { maxWidth: wide ? 900 : 600 } } }}
      onClose={(event: SyntheticEvent) => cancel(event)}
    >
      <DialogTitle sx={{ pr: 7 }}>{title}</DialogTitle>
      <ToolButton
        label={['关闭对话框', 'Close the dialog']}
        onClick={cancel}
        sx={{ position: 'absolute', top: 9, right: 16 }}
      >
        <Close fontSize="small" />
      </ToolButton>
      <Box sx={{ overflowY: 'auto' }}>
        {children({ onDirtyChange: setDirty, onCancel: cancel, onDone: onClose })}
      </Box>
    </Dialog>
  );
}
