import DefaultPropsProvider from '@mui/material/DefaultPropsProvider';
import { useTheme } from '@mui/material/styles';
import { useMemo, type ReactNode } from 'react';

interface Props {
  readonly container: HTMLElement;
  readonly children: ReactNode;
}

/** Dialogs, menus and poppers mount inside the tab rather than the body, and so hide with it. */
export function Portals({ container, children }: Props): ReactNode {
  const { components = {} } = useTheme();
  const defaults = useMemo(() => {
    // The provider replaces the theme's defaults rather than adding to them.
    const themed = Object.entries(components as Record<string, { defaultProps?: object }>).map(
      ([name, { defaultProps }]) => [name, defaultProps] as const,
    );
    return {
      ...Object.fromEntries(themed),
      MuiModal: { container },
      MuiPopover: { container },
      MuiPopper: { container },
    };
  }, [components, container]);
  return <DefaultPropsProvider value={defaults}>{children}</DefaultPropsProvider>;
}
