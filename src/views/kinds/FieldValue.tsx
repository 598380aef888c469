import Box from '@mui/material/Box';
import { Suspense, type ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import type { Field } from '../../manifest/fields';
import { plainText, rendererOf } from '.';
import { asList, type Cell } from './renderer';

/** A stored value, in a table or a detail. */
export function FieldValue({ cell }: { readonly cell: Cell<Field> }): ReactNode {
  const say = useSay();
  const { Display } = rendererOf(cell.field);
  if (asList(cell.value).length === 0) {
    return (
      <Box component="span" sx={{ color: 'text.secondary' }}>
        –
      </Box>
    );
  }
  return <Suspense>{Display ? <Display {...cell} /> : plainText(cell, say)}</Suspense>;
}
