import Drawer from '@mui/material/Drawer';
import useMediaQuery from '@mui/material/useMediaQuery';
import { useState, type ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import { Logo } from '../../engine/web/browser/Logo';
import { changeSettings, saveSettings, useSettings } from '../../engine/web/browser/settings';
import { currentDeployment } from '../../engine/web/browser/site';
import { useSay } from '../../engine/web/i18n/say';
import type { Page } from '../../engine/web/page';
import { highlightedEntry, menuFor, menuSection } from '../routes/menu';
import { PageLink } from '../tabs/actions';
import { FoldingSubmenu, PageEntry, PopOutSubmenu } from './entries';
import { Panel, SIDEBAR_WIDTH } from './Panel';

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

interface MenuProps {
  readonly page: Page | undefined;
  readonly collapsed: boolean;
  readonly onChoose: () => void;
}

/** One submenu is open at a time: the one last clicked, or else the one that holds the page. */
function useOpenSubmenu(page: Page | undefined): [string | undefined, (path: string) => void] {
  const { viewer } = useSession();
  const holding = page && menuSection(viewer, page)?.path;
  const [state, setState] = useState({ page, open: holding });
  if (state.page !== page) {
    setState({ page, open: holding ?? state.open });
  }
  return [state.open, (path) => setState({ page, open: state.open === path ? undefined : path })];
}

function Menu({ page, collapsed, onChoose }: MenuProps): ReactNode {
  const { viewer } = useSession();
  const [open, toggle] = useOpenSubmenu(page);
  const shared = { current: page && highlightedEntry(viewer, page), onChoose };
  return (
    <ul>
      {menuFor(viewer).map((entry) => {
        const { path } = entry;
        if (!('pages' in entry)) {
          return <PageEntry key={path} page={entry} iconOnly={collapsed} {...shared} />;
        }
        return collapsed ? (
          <PopOutSubmenu key={path} submenu={entry} {...shared} />
        ) : (
          <FoldingSubmenu
            key={path}
            submenu={entry}
            open={open === path}
            onToggle={() => toggle(path)}
            {...shared}
          />
        );
      })}
    </ul>
  );
}

interface Props {
  readonly state: SidebarState;
  readonly page: Page | undefined;
}

export function Sidebar({ state: { mobile, open, setOpen }, page }: Props): ReactNode {
  const say = useSay();
  const { sideTheme, sidebarLogo } = useSettings();
  const collapsed = !mobile && !open;
  const appName = say(currentDeployment().appName);
  const name = say(['主菜单', 'Main menu']);
  const closeDrawer = (): void => {
    if (mobile) {
      setOpen(false);
    }
  };
  const panel = (
    <Panel
      side={sideTheme}
      aria-label={name}
      style={{ width: collapsed ? SIDEBAR_WIDTH.collapsed : SIDEBAR_WIDTH.open }}
    >
      {sidebarLogo && (
        <PageLink to="/" className="brand" title={appName} onClick={closeDrawer}>
          <Logo size={28} />
          {!collapsed && <span className="words">{appName}</span>}
        </PageLink>
      )}
      <Menu page={page} collapsed={collapsed} onChoose={closeDrawer} />
    </Panel>
  );
  return mobile ? (
    <Drawer open={open} onClose={closeDrawer} slotProps={{ paper: { 'aria-label': name } }}>
      {panel}
    </Drawer>
  ) : (
    panel
  );
}
