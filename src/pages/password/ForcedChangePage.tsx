import type { ReactNode } from 'react';
import { signOut } from '../../authProvider/credentials';
import { useSay } from '../../i18n/say';
import { EntryFrame } from '../login/EntryFrame';
import { ChangePasswordForm } from './ChangePasswordForm';

/** Stands in for the whole admin while the user's password is a one-time one. */
export function ForcedChangePage({ name }: { readonly name: string }): ReactNode {
  const say = useSay();
  return (
    <EntryFrame
      pageTitle={say(['修改密码', 'Change password'])}
      heading={say(['请先修改密码', 'Change your password first'])}
      lead={say([
        `${name}，您好。您正在使用一次性密码，设置自己的密码后即可进入系统。`,
        `Hello, ${name}. You signed in with a one-time password. Choose your own to go on.`,
      ])}
    >
      <ChangePasswordForm onCancel={() => void signOut()} />
    </EntryFrame>
  );
}
