import LockOutlined from '@mui/icons-material/LockOutlined';
import type { ReactElement } from 'react';
import { useSay } from './i18n/say';
import { Placeholder } from './widgets/Placeholder';

export function NotPermitted(): ReactElement {
  const say = useSay();
  return <Placeholder icon={LockOutlined} title={say(['无访问权限', 'No access'])} />;
}
