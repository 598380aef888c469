import { lighten, styled } from '@mui/material';
import type { Settings } from '@/engine/web/browser/settings';
import { HEADER_HEIGHT } from '@/engine/web/widgets/ToolButton';

export const SIDEBAR_WIDTH = { open: 210, collapsed: 54 } as const;
export const DARK_SIDE = '#0f1f35';

const ICON = 18;
const MARGIN = 7;
/** Centres an icon in the collapsed sidebar, so that icons stay put as it opens and closes. */
const INSET = (SIDEBAR_WIDTH.collapsed - ICON) / 2 - MARGIN;

/** The look of the sidebar and of the submenus that pop out of it, in both side themes. */
export const Panel = styled('nav', { shouldForwardProp: (name) => name !== 'side' })<{
  side: Settings['sideTheme'];
}>(({ side, theme: { palette, transitions, zIndex } }) => {
  const dark = side === 'dark';
  const background = dark ? DARK_SIDE : palette.background.paper;
  const strong = dark ? '#fff' : palette.text.primary;
  return {
    display: 'flex',
    flexDirection: 'column',
    flex: 'none',
    height: '100%',
    overflow: 'hidden',
    whiteSpace: 'nowrap',
    color: dark ? '#b9c3d1' : palette.text.secondary,
    backgroundColor: background,
    boxShadow: dark ? 'none' : `inset -1px 0 ${palette.divider}`,
    transition: transitions.create('width', { duration: 200 }),
    ul: { listStyle: 'none', margin: 0, padding: 0 },
    '> ul': {
      flex: 1,
      overflow: 'hidden auto',
      paddingBlock: 4,
      scrollbarColor: '#8886 transparent',
    },
    '.brand': {
      display: 'flex',
      alignItems: 'center',
      flex: 'none',
      gap: 10,
      height: HEADER_HEIGHT,
      paddingInline: 13,
      color: strong,
      fontSize: 15,
      fontWeight: 600,
      textDecoration: 'none',
    },
    '.words': { flex: 1, overflow: 'hidden', textOverflow: 'ellipsis', textAlign: 'left' },
    '.menu-item': {
      display: 'flex',
      alignItems: 'center',
      gap: 10,
      width: `calc(100% - ${2 * MARGIN}px)`,
      height: 40,
      margin: `3px ${MARGIN}px`,
      padding: `0 ${INSET}px`,
      border: 0,
      borderRadius: 6,
      background: 'none',
      color: 'inherit',
      font: 'inherit',
      textDecoration: 'none',
      cursor: 'pointer',
      '&:focus-visible': { outline: `2px solid ${palette.primary.light}`, outlineOffset: -2 },
      svg: { fontSize: ICON },
      // An English name may need two lines, which is all that the entry has room for.
      '.words': { whiteSpace: 'normal', lineHeight: '17px', maxHeight: 34 },
      '&:hover': { color: strong, backgroundColor: dark ? '#ffffff14' : palette.action.hover },
      '&.holds-current': { color: dark ? strong : palette.primary.main },
      // A collapsed submenu hides its current page, so its own icon stands for it.
      '&[aria-current], &.holds-current.collapsed': dark
        ? { color: '#fff', backgroundColor: palette.primary.main }
        : { color: palette.primary.main, backgroundColor: lighten(palette.primary.light, 0.9) },
    },
    '.MuiCollapse-root .menu-item': { paddingLeft: INSET + 16 },
    '.chevron': { transition: transitions.create('rotate') },
    '[aria-expanded=true] .chevron': { rotate: '180deg' },
    // The padding bridges the gap that the pointer crosses on its way to the submenu.
    '.pop-out': { zIndex: zIndex.drawer, paddingLeft: 4 },
    '.pop-out ul': {
      minWidth: 168,
      maxHeight: '90dvh',
      overflowY: 'auto',
      paddingBlock: 4,
      borderRadius: 8,
      backgroundColor: background,
      boxShadow: '0 6px 20px rgb(16 24 40 / 20%)',
    },
  };
});
