// Buttons and inputs. Their height comes from the user's size choice, whatever a page asks for.
import { alpha, type Theme } from '@mui/material';
import type { Settings } from '@/engine/web/browser/settings';

/** In pixels. */
export interface Scale {
  readonly font: number;
  /** The height of a button or a one-line input. */
  readonly control: number;
  /** The height of a table row. */
  readonly row: number;
}

export const SCALES: Readonly<Record<Settings['size'], Scale>> = {
  large: { font: 15, control: 40, row: 54 },
  default: { font: 14, control: 34, row: 46 },
  small: { font: 13, control: 28, row: 36 },
};

const BORDER = '#ccd2db';
const LINE = 22;

export function controls({ palette }: Theme, { font, control }: Scale): Theme['components'] {
  const inset = (control - LINE) / 2;
  const primary = palette.primary;
  return {
    MuiButtonBase: {
      defaultProps: { disableRipple: true },
      styleOverrides: {
        root: {
          '&.Mui-focusVisible': { outline: `2px solid ${primary.light}`, outlineOffset: -2 },
        },
      },
    },
    MuiButton: {
      defaultProps: { disableElevation: true },
      styleOverrides: {
        root: {
          minHeight: control,
          paddingBlock: 0,
          whiteSpace: 'nowrap',
          '&.Mui-focusVisible': { outlineOffset: 1 },
        },
        sizeSmall: { minHeight: control - 6, minWidth: 0, fontSize: font, paddingInline: 8 },
        outlined: { '&.MuiButton-colorInherit:not(:disabled)': { borderColor: BORDER } },
        startIcon: { marginRight: 4, '& > *:nth-of-type(1)': { fontSize: font + 4 } },
      },
    },
    MuiIconButton: {
      styleOverrides: {
        root: { borderRadius: 6, color: palette.text.secondary },
        sizeMedium: { padding: (control - 20) / 2 },
        colorPrimary: { color: primary.main },
        colorError: { color: palette.error.main },
      },
    },
    MuiSvgIcon: {
      styleOverrides: {
        root: {
          variants: [
            { props: { fontSize: 'medium' }, style: { fontSize: 20 } },
            { props: { fontSize: 'small' }, style: { fontSize: 18 } },
          ],
        },
      },
    },
    MuiLink: { defaultProps: { underline: 'hover' } },
    MuiTextField: { defaultProps: { size: 'small' } },
    MuiFormControl: { defaultProps: { size: 'small' } },
    MuiInputBase: {
      styleOverrides: {
        root: { lineHeight: `${LINE}px` },
        input: { height: LINE, '&::placeholder': { color: palette.text.disabled, opacity: 1 } },
      },
    },
    MuiOutlinedInput: {
      styleOverrides: {
        root: {
          backgroundColor: palette.background.paper,
          '&.MuiInputBase-multiline': { padding: `${inset}px 11px`, textarea: { padding: 0 } },
          '&:not(.MuiInputBase-adornedStart, .MuiAutocomplete-inputRoot) > :is(input, .MuiSelect-select)':
            { paddingLeft: 11 },
          '&.Mui-disabled': { backgroundColor: palette.background.default },
          '&.Mui-disabled fieldset.MuiOutlinedInput-notchedOutline': { borderColor: BORDER },
          '&:hover:not(.Mui-disabled, .Mui-error) fieldset': { borderColor: primary.light },
          '&.Mui-focused': { boxShadow: `0 0 0 3px ${alpha(primary.light, 0.14)}` },
          '&.Mui-focused fieldset.MuiOutlinedInput-notchedOutline': { borderWidth: 1 },
          '&.Mui-focused.Mui-error': { boxShadow: `0 0 0 3px ${alpha(palette.error.main, 0.12)}` },
        },
        input: {
          paddingBlock: inset,
          '&.Mui-disabled': { WebkitTextFillColor: palette.text.secondary },
        },
        notchedOutline: { borderColor: BORDER },
      },
    },
    MuiFormHelperText: { styleOverrides: { root: { margin: '2px 0 0' } } },
    MuiAutocomplete: {
      defaultProps: { size: 'small' },
      styleOverrides: {
        root: {
          '& .MuiOutlinedInput-root.MuiInputBase-sizeSmall': {
            paddingBlock: inset - 2,
            '& .MuiAutocomplete-input': { padding: '2px 4px 2px 5px' },
          },
        },
        listbox: {
          padding: 4,
          '& .MuiAutocomplete-option': { borderRadius: 4, paddingInline: 10 },
        },
      },
    },
    MuiCheckbox: { defaultProps: { size: 'small' }, styleOverrides: { root: { padding: 6 } } },
    MuiFormControlLabel: { styleOverrides: { root: { marginLeft: -6 } } },
    MuiSwitch: {
      styleOverrides: {
        root: { width: 52, height: 34, padding: 6 },
        track: { borderRadius: 11, backgroundColor: '#8a94a3', opacity: 1 },
        thumb: { width: 18, height: 18, color: '#fff', boxShadow: 'none' },
        switchBase: {
          padding: 8,
          '&.Mui-checked': { transform: 'translateX(18px)' },
          '&.Mui-checked:not(.Mui-disabled) + .MuiSwitch-track': { opacity: 1 },
        },
      },
    },
    RaButton: { defaultProps: { size: 'medium' } },
  };
}
