import Box from '@mui/material/Box';
import { Suspense, type ReactNode } from 'react';
import type { Field } from '../../core/fields';
import { useSay } from '../i18n/say';
import { plainText, rendererOf } from '.';
import { asList, type Cell } from './renderer';

interface FieldValueProps {
  readonly cell: Cell<Field>;
  readonly inDetail?: boolean;
}

/** A stored value, in a table or a detail. */
export function FieldValue({ cell, inDetail }: FieldValueProps): ReactNode {
  const say = useSay();
  const renderer = rendererOf(cell.field);
  const Display = (inDetail && renderer.Detail) || renderer.Display;
  if (asList(cell.value).length === 0) {
    return (
      <Box component="span" sx={{ color: 'text.secondary' }}>
        –
      </Box>
    );
  }
  return <Suspense>{Display ? <Display {...cell} /> : plainText(cell, say)}</Suspense>;
}
