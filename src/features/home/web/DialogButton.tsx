import Button from '@mui/material/Button';
import { Suspense, useState, type ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../../../engine/web/i18n/say';

interface DialogButtonProps {
  readonly label: Label;
  /** The dialog, which may be loaded on demand. */
  readonly children: (close: () => void) => ReactNode;
}

/** The button that does a line's work in place. */
export function DialogButton({ label, children }: DialogButtonProps): ReactNode {
  const say = useSay();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {say(label)}
      </Button>
      <Suspense>{open && children(() => setOpen(false))}</Suspense>
    </>
  );
}
