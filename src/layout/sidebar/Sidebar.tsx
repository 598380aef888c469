import Drawer from '@mui/material/Drawer';
import { useState, type ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import { Logo } from '../../engine/web/browser/Logo';
import { useSettings } from '../../engine/web/browser/settings';
import { currentDeployment } from '../../engine/web/browser/site';
import { useSay } from '../../engine/web/i18n/say';
import type { Page } from '../../engine/web/page';
import { SIDEBAR_WIDTH } from '../metrics';
import { sectionOf } from '../routes/guard';
import { menuEntryOf, menuFor } from '../routes/menu';
import { PageLink } from '../tabs/PageLink';
import { FoldingSubmenu, PageEntry, PopOutSubmenu } from './entries';
import { Panel } from './Panel';
import type { SidebarState } from './useSidebar';

interface MenuProps {
  readonly page: Page | undefined;
  readonly collapsed: boolean;
  readonly onChoose: () => void;
}

/** One submenu is open at a time: the one last clicked, or else the one that holds the page. */
function useOpenSubmenu(page: Page | undefined): [string | undefined, (path: string) => void] {
  const { viewer } = useSession();
  const holding = page && sectionOf(viewer, page)?.path;
  const [state, setState] = useState({ page, open: holding });
  if (state.page !== page) {
    setState({ page, open: holding ?? state.open });
  }
  return [state.open, (path) => setState({ page, open: state.open === path ? undefined : path })];
}

function Menu({ page, collapsed, onChoose }: MenuProps): ReactNode {
  const { viewer } = useSession();
  const [open, toggle] = useOpenSubmenu(page);
  const shared = { current: page && menuEntryOf(viewer, page), onChoose };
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
