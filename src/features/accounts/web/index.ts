import LockOutlined from '@mui/icons-material/LockOutlined';
import PersonOutlined from '@mui/icons-material/PersonOutlined';
import ShieldOutlined from '@mui/icons-material/ShieldOutlined';
import { lazy } from 'react';
import type { WebFeature } from '@/engine/web/feature';

export { UserAvatar } from './UserAvatar';

export const accountsWeb: WebFeature = {
  extensions: {
    doctor: async () => (await import('./extension')).accountExtension,
    admin: async () => (await import('./extension')).accountExtension,
  },
  userMenu: [
    {
      label: ['个人信息', 'Personal info'],
      icon: PersonOutlined,
      draft: 'profile',
      overlay: lazy(() => import('./ProfileDialog')),
    },
    {
      label: ['修改密码', 'Change password'],
      icon: LockOutlined,
      overlay: lazy(() => import('./PasswordDialog')),
    },
    {
      label: ['账号安全', 'Account security'],
      icon: ShieldOutlined,
      overlay: lazy(() => import('./SecurityDialog')),
    },
  ],
};
