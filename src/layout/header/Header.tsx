import MenuOpen from '@mui/icons-material/MenuOpen';
import { styled } from '@mui/material/styles';
import type { ReactNode } from 'react';
import type { WebFeature } from '../../engine/web/feature';
import type { Page } from '../../engine/web/page';
import { BarButton, HEADER_HEIGHT } from '../../engine/web/widgets/BarButton';
import { features } from '../features';
import type { SidebarState } from '../sidebar/useSidebar';
import { Breadcrumb } from './Breadcrumb';
import { SearchButton } from './SearchButton';
import { FullscreenButton, LanguageButton, SizeButton } from './tools';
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

function featureItems(place: keyof NonNullable<WebFeature['titleBar']>): ReactNode {
  return features
    .flatMap(({ titleBar }) => titleBar?.[place] ?? [])
    .map((Item, index) => <Item key={index} />);
}

interface Props {
  readonly sidebar: SidebarState;
  readonly page: Page | undefined;
}

export function Header({ sidebar: { mobile, open, setOpen }, page }: Props): ReactNode {
  return (
    <Bar>
      <BarButton
        label={open ? ['收起菜单', 'Collapse the menu'] : ['展开菜单', 'Expand the menu']}
        onClick={() => setOpen(!open)}
      >
        <MenuOpen sx={{ scale: open ? '1' : '-1 1' }} />
      </BarButton>
      <Breadcrumb page={page} />
      {featureItems('beforeSearch')}
      <SearchButton />
      {featureItems('afterSearch')}
      <SizeButton />
      <LanguageButton />
      {!mobile && <FullscreenButton />}
      {featureItems('beforeUser')}
      <UserMenu />
    </Bar>
  );
}
