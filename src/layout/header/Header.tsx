import MenuOpen from '@mui/icons-material/MenuOpen';
import { styled } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import type { Page } from '../../engine/web/page';
import { Bell } from '../../features/notices/web/Bell';
import { WaitingSaves } from '../../features/visits/web/exam/WaitingSaves';
import { HEADER_HEIGHT } from '../metrics';
import type { SidebarState } from '../sidebar/useSidebar';
import { BarButton } from './BarButton';
import { Breadcrumb } from './Breadcrumb';
import { SearchButton } from './SearchButton';
import { BigDataButton, FullscreenButton, LanguageButton, SizeButton } from './tools';
import { UserMenu } from './UserMenu';

const Bar = styled('header')(({ theme: { palette } }) => ({
  display: 'flex',
  alignItems: 'center',
  flex: 'none',
  gap: 2,
  height: HEADER_HEIGHT,
  paddingInline: 8,
  backgroundColor: palette.background.paper,
  borderBottom: `1px solid ${palette.divider}`,
}));

interface Props {
  readonly sidebar: SidebarState;
  readonly page: Page | undefined;
}

export function Header({ sidebar: { mobile, open, setOpen }, page }: Props): ReactNode {
  const { groups } = useSession();
  return (
    <Bar>
      <BarButton
        label={open ? ['收起菜单', 'Collapse the menu'] : ['展开菜单', 'Expand the menu']}
        onClick={() => setOpen(!open)}
      >
        <MenuOpen sx={{ scale: open ? '1' : '-1 1' }} />
      </BarButton>
      <Breadcrumb page={page} />
      <WaitingSaves />
      <SearchButton />
      {groups.areaAdmin && <BigDataButton />}
      <SizeButton />
      <LanguageButton />
      {!mobile && <FullscreenButton />}
      <Bell />
      <UserMenu />
    </Bar>
  );
}
