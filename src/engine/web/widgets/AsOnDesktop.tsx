import { ThemeContext } from '@emotion/react';
import { useMediaQuery, useTheme } from '@mui/material';
import { useMemo, type ReactElement, type ReactNode } from 'react';

/**
 * On a small screen react-admin cuts its buttons down to icons, floats Add over the rows and drops
 * the pager's numbers and sizes, and no prop says otherwise. Inside this, no screen counts as small.
 */
export function AsOnDesktop({ children }: { readonly children: ReactNode }): ReactElement {
  const theme = useTheme();
  const small = useMediaQuery(theme.breakpoints.down('md'), { noSsr: true });
  const wide = useMemo(
    () => ({ ...theme, breakpoints: { ...theme.breakpoints, down: () => '@media not all' } }),
    [theme],
  );
  // MUI's own ThemeProvider would also reset the defaults that keep a menu within its tab.
  return <ThemeContext value={small ? wide : theme}>{children}</ThemeContext>;
}
