import Box from '@mui/material/Box';
import type { ReactElement } from 'react';

/** A dot of colour before a text. */
export function Swatch({ colour }: { readonly colour: string | undefined }): ReactElement {
  return (
    <Box
      component="span"
      sx={{ display: 'inline-block', width: 10, height: 10, mr: 1, borderRadius: '50%' }}
      style={{ background: colour }}
    />
  );
}
