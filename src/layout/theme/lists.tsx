// Tables, and what stands around a list's table: its toolbar, columns button and pager.
import ArrowDownward from '@mui/icons-material/ArrowDownward';
import UnfoldMore from '@mui/icons-material/UnfoldMore';
import { lighten, type CSSObject, type Theme } from '@mui/material';
import type { ReactElement } from 'react';
import type { Scale } from './controls';

const HEADING_GROUND = '#f7f8fa';

/** MUI does not tell the icon whether its column is sorted, so the styles show one of the two. */
function SortIcon({ className }: { readonly className: string }): ReactElement {
  return (
    <>
      <UnfoldMore className={`${className} unsorted`} />
      <ArrowDownward className={`${className} sorted`} />
    </>
  );
}

/** The classes are those that the generated list gives its columns. */
function dataTable({ palette, breakpoints }: Theme): CSSObject {
  return {
    // The box around the table scrolls, and can then tell how wide the table is.
    width: 'fit-content',
    minWidth: '100%',
    whiteSpace: 'nowrap',
    '& .RaDataTable-headerCell': {
      position: 'static',
      backgroundColor: HEADING_GROUND,
      '&:first-of-type, &:last-child': { borderRadius: 0 },
    },
    '& .RaDataTable-row': { backgroundColor: palette.background.paper },
    '& .value': { maxWidth: 300, overflow: 'hidden', textOverflow: 'ellipsis' },
    '& .title': { fontWeight: 500 },
    '& .tick label': { display: 'flex', padding: 8, cursor: 'pointer' },
    '& .tick input': { width: 15, height: 15, margin: 0, accentColor: palette.primary.main },
    // The actions stay in view, over a solid ground, while the other columns scroll under them.
    '& .actions': { position: 'sticky', right: 0, width: '1%', paddingInline: 8 },
    '& th.actions': { textAlign: 'center' },
    '& td.actions': { backgroundColor: 'inherit' },
    '[data-more] > & .actions::before': {
      content: '""',
      position: 'absolute',
      inset: '0 100% -1px auto',
      width: 12,
      background: 'linear-gradient(to left, rgb(0 0 0 / 12%), transparent)',
      pointerEvents: 'none',
    },
    [breakpoints.down('sm')]: {
      '& .value': { maxWidth: 200 },
      '& td.actions': { textAlign: 'center' },
    },
  };
}

export function lists(theme: Theme, { row, control }: Scale): Theme['components'] {
  const { palette } = theme;
  return {
    MuiTableCell: {
      styleOverrides: {
        root: { height: row, padding: '2px 12px', borderBottom: `1px solid ${palette.divider}` },
        head: { backgroundColor: HEADING_GROUND, fontWeight: 600, whiteSpace: 'nowrap' },
        body: { fontVariantNumeric: 'tabular-nums' },
        paddingCheckbox: { '&&': { width: 44, padding: '0 0 0 8px' } },
      },
    },
    MuiTableRow: {
      styleOverrides: {
        root: {
          '&&.MuiTableRow-hover:hover': { backgroundColor: '#f7f9fc' },
          '&&.Mui-selected, &&.Mui-selected:hover': {
            backgroundColor: lighten(palette.primary.light, 0.93),
          },
        },
      },
    },
    MuiTableSortLabel: {
      defaultProps: { IconComponent: SortIcon },
      styleOverrides: {
        root: { '&.Mui-active .unsorted, &:not(.Mui-active) .sorted': { display: 'none' } },
        icon: { fontSize: 14, opacity: 0.45 },
      },
    },
    RaDataTable: { styleOverrides: { root: dataTable(theme) } },
    RaList: {
      styleOverrides: {
        root: {
          '& .toolbar': { minHeight: control + 12 },
          '& .RaList-main': { minWidth: 0, marginTop: 0 },
          '& .RaList-content': { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 12 },
        },
      },
    },
    RaTopToolbar: {
      styleOverrides: {
        root: {
          // Doubled, to outweigh the rules that react-admin has for small screens.
          '&&': { minHeight: 0, padding: '0 0 12px' },
          flexWrap: 'wrap',
          justifyContent: 'flex-start',
          alignItems: 'center',
          whiteSpace: 'normal',
        },
      },
    },
    // Drawn as an icon button, like its neighbours. Its words stay for screen readers.
    RaColumnsButton: {
      styleOverrides: {
        root: {
          display: 'flex',
          '& > .MuiButton-root': { width: control, fontSize: 0, color: palette.text.secondary },
          '& > .MuiButton-root .MuiButton-startIcon': { margin: 0 },
        },
      },
    },
    MuiTablePagination: {
      styleOverrides: {
        root: { display: 'block', height: 'auto', border: 0, overflow: 'visible' },
        toolbar: {
          '&&': { minHeight: 0, padding: '16px 0 0' },
          flexWrap: 'wrap',
          justifyContent: 'flex-end',
          gap: 12,
        },
        spacer: { display: 'none' },
        // It still names the select, whose options say what they count.
        selectLabel: { display: 'none' },
        input: { margin: 0, fontSize: theme.typography.fontSize },
        select: { '&&&': { paddingLeft: 11, paddingRight: 32 } },
        displayedRows: { order: -1, margin: 0, color: palette.text.secondary },
        actions: { display: 'flex', marginLeft: 0 },
      },
    },
    MuiPaginationItem: {
      styleOverrides: { root: { minWidth: control - 4, height: control - 4, borderRadius: 6 } },
    },
  };
}
