import ExpandMore from '@mui/icons-material/ExpandMore';
import { Collapse, Drawer, Popper, Tooltip, useMediaQuery } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { Logo } from '@/engine/web/browser/Logo';
import { changeSettings, saveSettings, useSettings } from '@/engine/web/browser/settings';
import { currentDeployment } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';
import type { Page } from '@/engine/web/page';
import { PageIcon } from '@/engine/web/widgets/PageIcon';
import { AfterPage } from '@/engine/web/widgets/Placeholder';
import { highlightedEntry, menuFor, menuSection, type Submenu } from '../routes/menu';
import { PageLink } from '../tabs/actions';
import { Panel, SIDEBAR_WIDTH } from './Panel';

// Fixed, so that the sidebar's own scrolling does not clip it.
const POP_OUT = { strategy: 'fixed' } as const;

interface EntryProps {
  /** The menu entry of the page on show. */
  readonly current: Page | undefined;
  readonly onChoose: () => void;
}

interface SubmenuProps extends EntryProps {
  readonly submenu: Submenu;
}

function PageEntry(props: EntryProps & { page: Page; iconOnly?: boolean }): ReactNode {
  const { page, current, iconOnly, onChoose } = props;
  const label = useSay()(page.label);
  const link = (
    <PageLink
      to={page.path}
      className="menu-item"
      aria-current={page === current ? 'page' : undefined}
      onClick={onChoose}
    >
      <PageIcon icon={page.icon} />
      {!iconOnly && <span className="words">{label}</span>}
    </PageLink>
  );
  return (
    <li>
      {iconOnly ? (
        <Tooltip title={label} placement="right">
          {link}
        </Tooltip>
      ) : (
        link
      )}
    </li>
  );
}

function PageEntries({ submenu, ...props }: SubmenuProps): ReactNode {
  return (
    <ul>
      {submenu.pages.map((page) => (
        <PageEntry key={page.path} page={page} {...props} />
      ))}
    </ul>
  );
}

function submenuClass({ submenu, current }: SubmenuProps): string {
  return current && submenu.pages.includes(current) ? 'menu-item holds-current' : 'menu-item';
}

function FoldingSubmenu(props: SubmenuProps & { open: boolean; onToggle: () => void }): ReactNode {
  const { open, onToggle, ...rest } = props;
  const say = useSay();
  return (
    <li>
      <button type="button" className={submenuClass(rest)} aria-expanded={open} onClick={onToggle}>
        <PageIcon icon={rest.submenu.icon} />
        <span className="words">{say(rest.submenu.label)}</span>
        <ExpandMore className="chevron" />
      </button>
      <Collapse in={open} timeout={200} mountOnEnter>
        <PageEntries {...rest} />
      </Collapse>
    </li>
  );
}

/** A submenu of the collapsed sidebar. It follows its button in the DOM, so Tab leads into it. */
function PopOutSubmenu(props: SubmenuProps): ReactNode {
  const say = useSay();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <li ref={setAnchor}>
      <div
        role="presentation"
        onMouseEnter={() => setOpen(true)}
        onMouseLeave={close}
        onKeyDown={({ key }) => key === 'Escape' && close()}
        onBlur={({ currentTarget, relatedTarget }) =>
          relatedTarget && !currentTarget.contains(relatedTarget) && close()
        }
      >
        <button
          type="button"
          className={`${submenuClass(props)} collapsed`}
          aria-label={say(props.submenu.label)}
          aria-expanded={open}
          onClick={() => setOpen(true)}
        >
          <PageIcon icon={props.submenu.icon} />
        </button>
        <Popper
          className="pop-out"
          role="presentation"
          open={open}
          anchorEl={anchor}
          placement="right-start"
          popperOptions={POP_OUT}
          disablePortal
        >
          <PageEntries {...props} onChoose={close} />
        </Popper>
      </div>
    </li>
  );
}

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
      <AfterPage>
        <Menu page={page} collapsed={collapsed} onChoose={closeDrawer} />
      </AfterPage>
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
