import CloudOffOutlined from '@mui/icons-material/CloudOffOutlined';
import Button from '@mui/material/Button';
import type { ReactElement } from 'react';
import { useSay } from './i18n/say';
import { Placeholder } from './widgets/Placeholder';

interface LoadFailureProps {
  readonly error: Error;
  readonly onRetry: () => void;
}

export function LoadFailure({ error, onRetry }: LoadFailureProps): ReactElement {
  const say = useSay();
  return (
    <Placeholder
      icon={CloudOffOutlined}
      title={say(['加载失败', 'Could not load'])}
      detail={error.message}
    >
      <Button variant="outlined" onClick={onRetry}>
        {say(['重试', 'Try again'])}
      </Button>
    </Placeholder>
  );
}
