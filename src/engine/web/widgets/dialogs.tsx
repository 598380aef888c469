// The frame of a dialog: its title, and the question before it closes over unsaved work.
import Close from '@mui/icons-material/Close';
import { Box, Dialog, DialogTitle, IconButton } from '@mui/material';
import { useState, type ReactElement, type ReactNode, type SyntheticEvent } from 'react';
import type { Label } from '@/config';
import { confirm } from '../feedback';
import { useSay } from '../i18n/say';
import { useUnsavedWork } from '../useTab';
import type { OverlayProps } from './Boundary';
import { ToolButton } from './ToolButton';
import { useNarrow } from './useNarrow';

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

/** What a dialog does on Escape, × and cancel: it closes, but asks first while `dirty`. */
export function useCancel(dirty: boolean, close: () => void): (event?: SyntheticEvent) => void {
  const say = useSay();
  const askToDiscard = (): Promise<boolean> =>
    confirm({
      message: say([
        '所填内容尚未保存，确定放弃吗？',
        'What you entered is not saved. Discard it?',
      ]),
      ok: say(['放弃', 'Discard']),
      cancel: say(['继续编辑', 'Keep editing']),
      danger: true,
    });
  return (event) => {
    // Or the browser would go on to dismiss, with the same Escape, the question it raised.
    event?.preventDefault();
    return dirty ? void askToDiscard().then((agreed) => agreed && close()) : close();
  };
}

/** What a page or dialog offers to the form or detail inside it. */
export interface FrameProps {
  /** Leaves, asking first if work would be lost. */
  readonly onCancel: () => void;
  /** Leaves without asking. */
  readonly onDone: () => void;
  readonly onDirtyChange: (dirty: boolean) => void;
}

interface FormDialogProps {
  readonly title: string;
  /** Wide enough for two columns. */
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: (frame: FrameProps) => ReactElement;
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
