import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import { useSay } from '../i18n/say';
import { CopyText } from './CopyText';
import { Hint } from './marks';

interface ShownOnceProps {
  readonly title: string;
  readonly lead: string;
  readonly text: string;
  readonly hint: string;
  readonly onClose: () => void;
}

/** Only its button closes it: a stray click or key must not lose a secret that is shown once. */
export function ShownOnce({ title, lead, text, hint, onClose }: ShownOnceProps): ReactElement {
  return (
    <Dialog open fullWidth maxWidth="xs">
      <DialogTitle>{title}</DialogTitle>
      <DialogContent sx={{ overflowWrap: 'anywhere' }}>
        <Typography sx={{ mb: 1.5 }}>{lead}</Typography>
        <CopyText text={text} />
        <Hint sx={{ mt: 1.5 }}>{hint}</Hint>
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {useSay()(['我已记下', 'I have noted it'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
