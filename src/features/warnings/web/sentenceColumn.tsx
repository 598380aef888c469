import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import type { Label } from '../../../config/label';
import type { Row } from '../../../engine/core/resource';
import { say } from '../../../engine/web/i18n/say';
import type { Column } from '../../../engine/web/list/columns';

/** A column of words made from the row. They wrap, where other columns are cut short. */
export function sentenceColumn(
  name: string,
  label: Label,
  sentenceOf: (row: Row) => Label,
  show: (row: Row) => ReactNode = (row) => say(sentenceOf(row)),
): Column {
  return {
    name,
    label,
    sortable: false,
    optional: false,
    text: (row) => say(sentenceOf(row)),
    display: (row) => <Box sx={{ minWidth: 176, py: 0.75, whiteSpace: 'normal' }}>{show(row)}</Box>,
  };
}
