import { Box } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';

interface FoldProps {
  readonly summary: ReactNode;
  readonly startsOpen?: boolean;
  readonly children: ReactNode;
}

/** Draws its content only while it is open, so a shape that holds itself does not go on for ever. */
export function Fold({ summary, startsOpen = false, children }: FoldProps): ReactElement {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details open={open}>
      <Box
        component="summary"
        onClick={(event) => {
          event.preventDefault();
          setOpen(!open);
        }}
        sx={{ py: 0.5, cursor: 'pointer', '&:hover': { bgcolor: 'action.hover' } }}
      >
        {summary}
      </Box>
      {open && (
        <Box sx={{ ml: 0.5, pl: 1.5, borderLeft: 1, borderColor: 'divider' }}>{children}</Box>
      )}
    </details>
  );
}
