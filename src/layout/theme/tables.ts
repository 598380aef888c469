// The look of a table, for MUI's tables and for the plain one that lists use.
import { lighten, type CSSObject, type Theme, type ThemeOptions } from '@mui/material/styles';
import type { Scale } from './controls';

type TableLook = Record<'cell' | 'head' | 'body' | 'tick' | 'hovered' | 'selected', CSSObject>;

declare module '@mui/material/styles' {
  interface Mixins {
    table: TableLook;
  }
}

export function tables({ palette }: Theme, { row }: Scale): ThemeOptions {
  const table: TableLook = {
    cell: { height: row, padding: '2px 12px', borderBottom: `1px solid ${palette.divider}` },
    head: { backgroundColor: '#f7f8fa', fontWeight: 600, whiteSpace: 'nowrap' },
    body: { fontVariantNumeric: 'tabular-nums' },
    tick: { width: 44, padding: '0 0 0 8px' },
    hovered: { backgroundColor: '#f7f9fc' },
    selected: { backgroundColor: lighten(palette.primary.light, 0.93) },
  };
  const { cell, head, body, tick, hovered, selected } = table;
  return {
    mixins: { table },
    components: {
      MuiTableCell: { styleOverrides: { root: cell, head, body, paddingCheckbox: tick } },
      MuiTableRow: {
        styleOverrides: {
          root: {
            '&.MuiTableRow-hover:hover': hovered,
            '&.Mui-selected, &.Mui-selected:hover': selected,
          },
        },
      },
    },
  };
}
