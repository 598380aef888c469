import type { ComponentProps, ReactNode } from 'react';
import { CredentialInput } from '@/engine/web/entry/controls';
import { useSay } from '@/engine/web/i18n/say';

type Props = Omit<ComponentProps<typeof CredentialInput>, 'label' | 'placeholder' | 'autoComplete'>;

export function CodeInput(props: Props): ReactNode {
  const say = useSay();
  return (
    <CredentialInput
      label={say(['验证码', 'Code'])}
      placeholder={say(['验证器中的 6 位数字', '6 digits from your authenticator'])}
      hint={say(['没有手机时可输入恢复码', 'Without your phone, enter a recovery code'])}
      autoComplete="one-time-code"
      {...props}
    />
  );
}
