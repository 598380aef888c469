import { Avatar } from '@mui/material';
import type { ReactNode } from 'react';
import { useSession } from '@/authProvider/session';
import { fullAddress } from '@/engine/web/browser/site';

/** It always stands beside the user's name, so screen readers skip it. */
export function UserAvatar({ size }: { readonly size: number }): ReactNode {
  const { name, avatar } = useSession().user;
  const [initial] = name;
  return (
    <Avatar
      aria-hidden
      src={avatar ? fullAddress(avatar) : undefined}
      sx={{ width: size, height: size, fontSize: size * 0.45, bgcolor: 'primary.main' }}
    >
      {initial}
    </Avatar>
  );
}
