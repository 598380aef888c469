import { alpha, styled } from '@mui/material/styles';

/**
 * The look of a list's table and of all that is in it. Its cells, ticks and buttons are plain
 * elements: there may be a thousand, and each of MUI's would work out its own style.
 */
export const Grid = styled('table')(({ theme }) => {
  const { palette, breakpoints } = theme;
  const { cell, head, body, tick, hovered, selected } = theme.mixins.table;
  return {
    width: '100%',
    borderCollapse: 'collapse',
    whiteSpace: 'nowrap',
    'th, td': { ...cell, textAlign: 'left' },
    th: head,
    td: { ...body, maxWidth: 300, overflow: 'hidden', textOverflow: 'ellipsis' },
    tr: { backgroundColor: palette.background.paper },
    'tr:hover': hovered,
    'tr.selected': selected,
    '.numeric': { textAlign: 'right' },
    '.title': { fontWeight: 500 },
    '.tick': {
      ...tick,
      label: { display: 'flex', padding: 8, cursor: 'pointer' },
      input: { width: 15, height: 15, margin: 0, accentColor: palette.primary.main },
    },
    '.sort, .action': {
      border: 0,
      borderRadius: 6,
      background: 'none',
      font: 'inherit',
      cursor: 'pointer',
      '&:focus-visible': { outline: `2px solid ${palette.primary.light}` },
    },
    '.sort': {
      display: 'inline-flex',
      alignItems: 'center',
      gap: 4,
      padding: 0,
      color: 'inherit',
      svg: { fontSize: 14, opacity: 0.45 },
      '&:hover svg': { opacity: 1 },
    },
    '.numeric .sort': { flexDirection: 'row-reverse' },
    '[aria-sort] svg': { opacity: 1 },
    '[aria-sort=ascending] svg': { rotate: '180deg' },
    '.action': {
      padding: '4px 8px',
      verticalAlign: 'middle',
      color: palette.primary.main,
      '&.danger': { color: palette.error.main },
      '&:hover': { backgroundColor: alpha(palette.primary.main, 0.06) },
    },
    // The actions stay in view, over a solid ground, while the other columns scroll under them.
    '.actions': { position: 'sticky', right: 0, width: '1%', maxWidth: 'none', paddingInline: 8 },
    'th.actions': { textAlign: 'center' },
    'td.actions': { backgroundColor: 'inherit', overflow: 'visible' },
    '[data-more] > & .actions::before': {
      content: '""',
      position: 'absolute',
      inset: '0 100% -1px auto',
      width: 12,
      background: 'linear-gradient(to left, rgb(0 0 0 / 12%), transparent)',
      pointerEvents: 'none',
    },
    [breakpoints.down('sm')]: { td: { maxWidth: 200 }, 'td.actions': { textAlign: 'center' } },
  };
});
