import Alert, { type AlertProps } from '@mui/material/Alert';
import type { ReactElement } from 'react';

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A message above a form or table. It scrolls into view, as the button pressed may be far below. */
export function Notice(props: AlertProps): ReactElement {
  return (
    <Alert
      ref={reveal}
      sx={{ mb: 2, scrollMargin: 80, '& .MuiAlert-message': { flex: 1 } }}
      {...props}
    />
  );
}
