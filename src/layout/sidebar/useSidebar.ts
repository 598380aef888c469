import useMediaQuery from '@mui/material/useMediaQuery';
import { useState } from 'react';
import { changeSettings, saveSettings, useSettings } from '../../engine/web/browser/settings';

export interface SidebarState {
  readonly mobile: boolean;
  readonly open: boolean;
  readonly setOpen: (open: boolean) => void;
}

/** On a desktop the choice is remembered. In mobile mode the sidebar always starts closed. */
export function useSidebar(): SidebarState {
  const mobile = useMediaQuery((theme) => theme.breakpoints.down('md'), { noSsr: true });
  const { sidebarOpen } = useSettings();
  const [drawerOpen, setDrawerOpen] = useState(false);
  if (mobile) {
    return { mobile, open: drawerOpen, setOpen: setDrawerOpen };
  }
  if (drawerOpen) {
    setDrawerOpen(false);
  }
  return {
    mobile,
    open: sidebarOpen,
    setOpen(open) {
      changeSettings({ sidebarOpen: open });
      saveSettings(['sidebarOpen']);
    },
  };
}
