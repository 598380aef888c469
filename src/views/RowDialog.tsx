import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Dialog from '@mui/material/Dialog';
import DialogTitle from '@mui/material/DialogTitle';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { useSession } from '../authProvider/session';
import { useSay } from '../i18n/say';
import { useUnsavedWork } from '../layout/tabs/useTab';
import type { Resource } from '../manifest/resource';
import { ToolButton } from '../widgets/ToolButton';
import { useNarrow } from '../widgets/useNarrow';
import type { Opened } from './panel';
import { RowPanel } from './RowPanel';
import { shownFields } from './shownFields';
import { useCancel } from './useCancel';
import { pageTitle } from './wording';

/** With more fields than this, the dialog is wide enough for two columns. */
const FEW_FIELDS = 4;

interface RowDialogProps {
  readonly resource: Resource;
  readonly opened: Opened;
  readonly onChange: (opened: Opened | undefined) => void;
}

/** A form or detail over the list. */
export function RowDialog({ resource, opened, onChange }: RowDialogProps): ReactElement {
  const say = useSay();
  const { viewer } = useSession();
  const [dirty, setDirty] = useState(false);
  useUnsavedWork(dirty);
  const close = (): void => onChange(undefined);
  const cancel = useCancel(dirty, close);
  return (
    <Dialog
      open
      fullWidth
      fullScreen={useNarrow()}
      maxWidth={false}
      slotProps={{
        paper: { sx: { maxWidth: shownFields(resource, viewer).length > FEW_FIELDS ? 900 : 600 } },
      }}
      onClose={(event: SyntheticEvent) => cancel(event)}
    >
      <DialogTitle sx={{ pr: 7 }}>{say(pageTitle(resource, opened.page))}</DialogTitle>
      <ToolButton
        label={['关闭对话框', 'Close the dialog']}
        onClick={cancel}
        sx={{ position: 'absolute', top: 9, right: 16 }}
      >
        <Close fontSize="small" />
      </ToolButton>
      <Box sx={{ overflowY: 'auto' }}>
        <RowPanel
          resource={resource}
          page={opened.page}
          id={opened.row?.id}
          onDirtyChange={setDirty}
          onCancel={cancel}
          onDone={close}
          onEdit={() => onChange({ ...opened, page: 'edit' })}
        />
      </Box>
    </Dialog>
  );
}
