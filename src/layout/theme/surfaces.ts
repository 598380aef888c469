// Cards, chips, and whatever floats above the page.
import { alpha, darken, lighten, type Theme } from '@mui/material';
import type { Scale } from './controls';

const TONES = ['primary', 'success', 'info', 'warning', 'error'] as const;
const FLOATING = '0 6px 20px rgb(16 24 40 / 12%), 0 0 0 1px rgb(16 24 40 / 5%)';

export function surfaces({ palette }: Theme, { font, control }: Scale): Theme['components'] {
  const tones = TONES.map((color) => ({
    props: { color },
    style: {
      color: darken(palette[color].main, 0.1),
      backgroundColor: lighten(palette[color].main, 0.92),
      border: `1px solid ${alpha(palette[color].main, 0.22)}`,
    },
  }));
  return {
    MuiCssBaseline: {
      styleOverrides: {
        ':root': { '--control-height': `${control}px` },
        '*': { scrollbarWidth: 'thin' },
      },
    },
    MuiPaper: {
      defaultProps: { elevation: 0 },
      styleOverrides: { rounded: { borderRadius: 8 } },
    },
    MuiChip: {
      defaultProps: { size: 'small' },
      styleOverrides: {
        root: { height: 22, borderRadius: 4, fontSize: Math.max(font - 2, 12), variants: tones },
      },
    },
    MuiPopover: { styleOverrides: { paper: { boxShadow: FLOATING } } },
    MuiAutocomplete: { styleOverrides: { paper: { boxShadow: FLOATING, marginBlock: 4 } } },
    MuiMenu: { styleOverrides: { list: { padding: 4 } } },
    MuiMenuItem: {
      styleOverrides: {
        root: {
          '&&': { minHeight: control },
          borderRadius: 4,
          padding: '0 12px',
          '& .MuiListItemIcon-root': { minWidth: 28, color: palette.text.secondary },
        },
      },
    },
    MuiTooltip: {
      defaultProps: { arrow: true, disableInteractive: true },
      styleOverrides: {
        tooltip: { backgroundColor: palette.text.primary, fontSize: 12, fontWeight: 400 },
        arrow: { color: palette.text.primary },
      },
    },
    MuiBackdrop: {
      styleOverrides: {
        root: {
          variants: [
            { props: { invisible: false }, style: { backgroundColor: 'rgb(16 24 40 / 42%)' } },
          ],
        },
      },
    },
    MuiDialog: {
      styleOverrides: {
        paper: {
          '@media (max-width: 599px)': {
            '&:not(.MuiDialog-paperFullScreen)': { margin: 12, width: '100%' },
          },
        },
      },
    },
    MuiDialogTitle: {
      styleOverrides: {
        root: { padding: '14px 24px', borderBottom: `1px solid ${palette.divider}` },
      },
    },
    MuiDialogContent: { styleOverrides: { root: { '&&': { paddingTop: 20 } } } },
    MuiDialogActions: {
      styleOverrides: { root: { padding: '12px 24px', borderTop: `1px solid ${palette.divider}` } },
    },
  };
}
