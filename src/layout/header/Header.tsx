import Logout from '@mui/icons-material/Logout';
import MenuOpen from '@mui/icons-material/MenuOpen';
import SettingsOutlined from '@mui/icons-material/SettingsOutlined';
import {
  ButtonBase,
  Divider,
  Link,
  ListItemIcon,
  Menu,
  MenuItem,
  styled,
  Typography,
} from '@mui/material';
import { lazy, useState, type ReactNode } from 'react';
import { signOut, useSession } from '@/authProvider/session';
import type { UserMenuItem, WebFeature } from '@/engine/web/feature';
import { useSay } from '@/engine/web/i18n/say';
import { workIn } from '@/engine/web/keptWork';
import type { Page } from '@/engine/web/page';
import { OnDemand } from '@/engine/web/widgets/Boundary';
import { AfterPage } from '@/engine/web/widgets/Placeholder';
import { BarButton, HEADER_HEIGHT } from '@/engine/web/widgets/ToolButton';
import { UserAvatar } from '@/features/accounts/web';
import { features } from '../features';
import { InstalledStatus } from '../installed/register';
import { breadcrumbTrail } from '../routes/menu';
import { pages } from '../routes/table';
import type { SidebarState } from '../sidebar/Sidebar';
import { PageLink } from '../tabs/actions';
import { hasUnsavedWork } from '../tabs/unsavedWork';
import { FullscreenButton, LanguageButton, SearchButton, SizeButton } from './buttons';

const items: readonly UserMenuItem[] = [
  ...features.flatMap(({ userMenu }) => userMenu ?? []),
  {
    label: ['布局设置', 'Layout settings'],
    icon: SettingsOutlined,
    overlay: lazy(() => import('./SettingsDrawer')),
  },
];

function UserMenu(): ReactNode {
  const say = useSay();
  const { name } = useSession().user;
  const [anchor, setAnchor] = useState<Element | null>(null);
  const [opened, setOpened] = useState(() =>
    items.find(({ draft }) => draft && draft in workIn().restored),
  );
  const choose = (action: () => void) => () => {
    setAnchor(null);
    action();
  };
  return (
    <>
      <ButtonBase
        aria-label={say([`用户菜单：${name}`, `User menu: ${name}`])}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ gap: 1, px: 1, py: 0.5, borderRadius: 1, '&:hover': { bgcolor: 'action.hover' } }}
      >
        <UserAvatar size={28} />
        <Typography
          component="span"
          noWrap
          sx={{ maxWidth: 140, display: { xs: 'none', sm: 'block' } }}
        >
          {name}
        </Typography>
      </ButtonBase>
      <Menu
        open={anchor !== null}
        anchorEl={anchor}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
        transformOrigin={{ vertical: -6, horizontal: 'right' }}
        onClose={() => setAnchor(null)}
      >
        {items.map((item) => (
          <MenuItem key={item.label[1]} onClick={choose(() => setOpened(item))}>
            <ListItemIcon>
              <item.icon />
            </ListItemIcon>
            {say(item.label)}
          </MenuItem>
        ))}
        <Divider component="li" sx={{ '&&&': { my: 0.5 } }} />
        <MenuItem onClick={choose(() => void signOut({ unsavedWork: hasUnsavedWork() }))}>
          <ListItemIcon>
            <Logout />
          </ListItemIcon>
          {say(['退出登录', 'Sign out'])}
        </MenuItem>
      </Menu>
      {opened && <OnDemand overlay={opened.overlay} onClose={() => setOpened(undefined)} />}
    </>
  );
}

const Trail = styled('nav')(({ theme: { palette, breakpoints } }) => ({
  flex: 1,
  minWidth: 0,
  color: palette.text.secondary,
  ol: { display: 'flex', listStyle: 'none', margin: '0 0 0 6px', padding: 0 },
  li: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  'li:not(:last-child)': {
    '&::after': { content: '"/" / ""', marginInline: 9, opacity: 0.5 },
    [breakpoints.down('sm')]: { display: 'none' },
  },
  '[aria-current]': { color: palette.text.primary },
}));

function Breadcrumb({ page }: { readonly page: Page | undefined }): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const steps = new Set([...pages.slice(0, 1), ...(page ? breadcrumbTrail(viewer, page) : [])]);
  return (
    <Trail aria-label={say(['当前位置', 'Breadcrumb'])}>
      <ol>
        {[...steps].map((step, depth) => (
          <li key={depth} aria-current={step === page ? 'page' : undefined}>
            {step !== page && 'name' in step ? (
              <Link component={PageLink} to={step.path} color="inherit">
                {say(step.label)}
              </Link>
            ) : (
              say(step.label)
            )}
          </li>
        ))}
      </ol>
    </Trail>
  );
}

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
      <AfterPage>
        <InstalledStatus />
        {featureItems('beforeSearch')}
        <SearchButton />
        {featureItems('afterSearch')}
        <SizeButton />
        <LanguageButton />
        {!mobile && <FullscreenButton />}
        {featureItems('beforeUser')}
        <UserMenu />
      </AfterPage>
    </Bar>
  );
}
