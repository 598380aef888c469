import Logout from '@mui/icons-material/Logout';
import SettingsOutlined from '@mui/icons-material/SettingsOutlined';
import ButtonBase from '@mui/material/ButtonBase';
import Divider from '@mui/material/Divider';
import ListItemIcon from '@mui/material/ListItemIcon';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import Typography from '@mui/material/Typography';
import { lazy, useState, type ReactNode } from 'react';
import { signOut, useSession } from '../../authProvider/session';
import type { UserMenuItem } from '../../engine/web/feature';
import { useSay } from '../../engine/web/i18n/say';
import { OnDemand } from '../../engine/web/widgets/Boundary';
import { UserAvatar } from '../../features/accounts/web';
import { features } from '../features';
import { hasUnsavedWork } from '../tabs/unsavedWork';

const items: readonly UserMenuItem[] = [
  ...features.flatMap(({ userMenu }) => userMenu ?? []),
  {
    label: ['布局设置', 'Layout settings'],
    icon: SettingsOutlined,
    overlay: lazy(() => import('./SettingsDrawer')),
  },
];

export function UserMenu(): ReactNode {
  const say = useSay();
  const { name } = useSession().user;
  const [anchor, setAnchor] = useState<Element | null>(null);
  const [opened, setOpened] = useState<UserMenuItem>();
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
