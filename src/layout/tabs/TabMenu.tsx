import Close from '@mui/icons-material/Close';
import CloseFullscreen from '@mui/icons-material/CloseFullscreen';
import FirstPage from '@mui/icons-material/FirstPage';
import HighlightOff from '@mui/icons-material/HighlightOff';
import LastPage from '@mui/icons-material/LastPage';
import Refresh from '@mui/icons-material/Refresh';
import ListItemIcon from '@mui/material/ListItemIcon';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import type { ReactNode } from 'react';
import { createPath, useNavigate } from 'react-router';
import type { Label } from '../../config/label';
import { useSay } from '../../engine/web/i18n/say';
import { closeTabs, refreshTab } from './actions';
import { useTabs, type Tab } from './store';

export interface TabMenuTarget {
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

export function TabMenu({
  tab,
  anchor,
  onClose,
}: TabMenuTarget & { onClose: () => void }): ReactNode {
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
