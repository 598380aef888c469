// react-admin's create, edit and show views, and its inputs, in the product's look.
import type { Theme, ThemeOptions } from '@mui/material';

export function forms({ palette, breakpoints }: Theme): ThemeOptions['components'] {
  const view = (name: string): { styleOverrides: { root: Record<string, object> } } => ({
    styleOverrides: { root: { [`&& > .${name}-main`]: { display: 'block', marginTop: 0 } } },
  });
  return {
    RaCreate: view('RaCreate'),
    RaEdit: view('RaEdit'),
    RaShow: view('RaShow'),
    RaLabeled: {
      styleOverrides: { root: { '& .RaLabeled-label': { fontSize: '1em', marginBottom: 0 } } },
    },
    RaToolbar: {
      styleOverrides: {
        root: {
          '&&&': {
            position: 'sticky',
            bottom: 0,
            zIndex: 2,
            justifyContent: 'flex-end',
            flexWrap: 'wrap',
            gap: 8,
            minHeight: 0,
            padding: '12px 24px',
            borderTop: `1px solid ${palette.divider}`,
            [breakpoints.down('sm')]: { paddingInline: 16, '& > button': { minWidth: 72 } },
          },
          '& > button': { minWidth: 80 },
        },
      },
    },
    RaSaveButton: { defaultProps: { icon: null } },
    RaTextInput: { defaultProps: { fullWidth: true } },
    RaAutocompleteInput: {
      defaultProps: {
        size: 'small',
        autoHighlight: true,
        openOnFocus: false,
        translateChoice: false,
        slotProps: {
          popper: { placement: 'bottom-start' },
          paper: { sx: { width: 'max-content', minWidth: '100%', maxWidth: 'min(360px, 90vw)' } },
        },
      },
      styleOverrides: { root: { '& .RaAutocompleteInput-textField': { display: 'flex' } } },
    },
    RaBooleanInput: {
      styleOverrides: {
        root: { display: 'block', '& .MuiSwitch-root': { marginRight: 4 } },
      },
    },
    RaCheckboxGroupInput: {
      defaultProps: { margin: 'none', translateChoice: false },
      styleOverrides: {
        root: {
          display: 'flex',
          '& legend': { display: 'none' },
          '&& .MuiCheckbox-root': { height: 'auto' },
          // As text, the first line gives its baseline to the label beside it.
          '& .MuiFormGroup-root': { display: 'block' },
        },
      },
    },
  };
}
