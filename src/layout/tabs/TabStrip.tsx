import Close from '@mui/icons-material/Close';
import CloseFullscreen from '@mui/icons-material/CloseFullscreen';
import ExpandMore from '@mui/icons-material/ExpandMore';
import FirstPage from '@mui/icons-material/FirstPage';
import HighlightOff from '@mui/icons-material/HighlightOff';
import LastPage from '@mui/icons-material/LastPage';
import Refresh from '@mui/icons-material/Refresh';
import {
  Box,
  IconButton,
  lighten,
  ListItemIcon,
  Menu,
  MenuItem,
  styled,
  Tab as MuiTab,
  Tabs,
} from '@mui/material';
import { useRef, useState, type MouseEvent, type ReactNode, type WheelEvent } from 'react';
import { createPath, useNavigate } from 'react-router';
import type { Label } from '@/config';
import { useSettings } from '@/engine/web/browser/settings';
import { useSay } from '@/engine/web/i18n/say';
import { PageIcon } from '@/engine/web/widgets/PageIcon';
import { closeTabs, refreshTab } from './actions';
import { isUnsaved, tabTitle, useTabs, type Tab } from './store';

interface TabMenuTarget {
  readonly tab: Tab;
  readonly anchor: Element;
}

interface Closing {
  readonly label: Label;
  readonly icon: ReactNode;
  readonly tabs: readonly Tab[];
}

function closingsFor(tab: Tab, all: readonly Tab[]): Closing[] {
  const index = all.findIndex(({ id }) => id === tab.id);
  return [
    { label: ['关闭当前', 'Close this tab'], icon: <Close />, tabs: [tab] },
    {
      label: ['关闭其他', 'Close others'],
      icon: <CloseFullscreen />,
      tabs: all.toSpliced(index, 1),
    },
    { label: ['关闭左侧', 'Close to the left'], icon: <FirstPage />, tabs: all.slice(0, index) },
    { label: ['关闭右侧', 'Close to the right'], icon: <LastPage />, tabs: all.slice(index + 1) },
    { label: ['全部关闭', 'Close all'], icon: <HighlightOff />, tabs: all },
  ];
}

function TabMenu({ tab, anchor, onClose }: TabMenuTarget & { onClose: () => void }): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  const { all } = useTabs();
  const close = (tabs: readonly Tab[]): void => {
    onClose();
    const survives = !tabs.some(({ id }) => id === tab.id);
    void closeTabs(tabs, navigate, survives ? { to: createPath(tab.location) } : {});
  };
  const refresh = (): void => {
    onClose();
    void refreshTab(tab);
  };
  return (
    <Menu open anchorEl={anchor} onClose={onClose}>
      <MenuItem onClick={refresh}>
        <ListItemIcon>
          <Refresh />
        </ListItemIcon>
        {say(['刷新页面', 'Refresh'])}
      </MenuItem>
      {closingsFor(tab, all).map(({ label, icon, tabs }) => (
        <MenuItem
          key={label[1]}
          disabled={tabs.every(({ page }) => page.pinned)}
          onClick={() => close(tabs)}
        >
          <ListItemIcon>{icon}</ListItemIcon>
          {say(label)}
        </MenuItem>
      ))}
    </Menu>
  );
}

export const TAB_STRIP_HEIGHT = 34;
const MIDDLE_BUTTON = 1;

const Strip = styled('div')(({ theme: { palette } }) => ({
  display: 'flex',
  alignItems: 'center',
  flex: 'none',
  height: TAB_STRIP_HEIGHT,
  paddingInline: 8,
  backgroundColor: palette.background.paper,
  borderBottom: `1px solid ${palette.divider}`,
  '.MuiTabs-root': { flex: 1, minHeight: 0 },
  '.MuiTabs-indicator': { display: 'none' },
  '.MuiTabs-scrollButtons': { width: 24, '&.Mui-disabled': { opacity: 0.3 } },
  '.MuiTab-root': {
    flexDirection: 'row',
    gap: 5,
    minWidth: 0,
    maxWidth: 260,
    minHeight: 26,
    marginRight: 4,
    padding: '0 9px',
    borderRadius: 5,
    fontSize: 13,
    whiteSpace: 'nowrap',
    '&:hover': { backgroundColor: palette.background.default },
    '&.Mui-selected': { backgroundColor: lighten(palette.primary.light, 0.9) },
    span: { overflow: 'hidden', textOverflow: 'ellipsis' },
    svg: { fontSize: 15 },
  },
  '.close': {
    boxSizing: 'content-box',
    marginInline: '-2px -5px',
    padding: 2,
    borderRadius: 4,
    '&:hover': { backgroundColor: palette.action.selected },
  },
  '.unsaved': { flex: 'none', width: 7, height: 7, borderRadius: 4, backgroundColor: '#e8830c' },
}));

function scrollSideways({ currentTarget, deltaY }: WheelEvent): void {
  currentTarget.querySelector('.MuiTabs-scroller')?.scrollBy({ left: deltaY });
}

/** Arrow keys move along the strip, Enter shows a tab, Delete closes it, and the menu key opens its menu. */
export function TabStrip(): ReactNode {
  const say = useSay();
  const { language } = useSettings();
  const navigate = useNavigate();
  const { all, activeKey } = useTabs();
  const [menu, setMenu] = useState<TabMenuTarget>();
  const active = all.find(({ key }) => key === activeKey);
  const strip = useRef<HTMLDivElement>(null);

  const closeAndRefocus = async (tab: Tab): Promise<void> => {
    await closeTabs([tab], navigate);
    requestAnimationFrame(() =>
      strip.current?.querySelector<HTMLElement>('.Mui-selected')?.focus(),
    );
  };

  const renderTab = (tab: Tab): ReactNode => {
    const title = tabTitle(tab, all, language);
    const close = (): void => void closeTabs([tab], navigate);
    const closeOnly = (event: MouseEvent): void => {
      event.stopPropagation();
      close();
    };
    return (
      <MuiTab
        key={tab.key}
        value={tab.key}
        title={isUnsaved(tab) ? say([`${title}（未保存）`, `${title} (unsaved)`]) : title}
        onClick={() => tab !== active && void navigate(createPath(tab.location))}
        // A middle press would otherwise start the browser's own scrolling.
        onMouseDown={(event) => event.button === MIDDLE_BUTTON && event.preventDefault()}
        onAuxClick={({ button }) => button === MIDDLE_BUTTON && close()}
        onKeyDown={({ key }) => key === 'Delete' && void closeAndRefocus(tab)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenu({ tab, anchor: event.currentTarget });
        }}
        label={
          <>
            <PageIcon icon={tab.page.icon} />
            <span>{title}</span>
            {isUnsaved(tab) && <span className="unsaved" />}
            {!tab.page.pinned && <Close className="close" onClick={closeOnly} />}
          </>
        }
      />
    );
  };

  return (
    <Strip ref={strip} onWheel={scrollSideways}>
      <Tabs
        value={active?.key ?? false}
        variant="scrollable"
        aria-label={say(['已打开的页面', 'Open pages'])}
      >
        {all.map(renderTab)}
      </Tabs>
      <Box sx={{ borderLeft: 1, borderColor: 'divider', pl: 0.5, display: 'flex' }}>
        <IconButton
          size="small"
          aria-label={say(['标签页操作', 'Tab actions'])}
          aria-haspopup="menu"
          onClick={({ currentTarget }) => setMenu(active && { tab: active, anchor: currentTarget })}
        >
          <ExpandMore fontSize="small" />
        </IconButton>
      </Box>
      {menu && <TabMenu {...menu} onClose={() => setMenu(undefined)} />}
    </Strip>
  );
}
