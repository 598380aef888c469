import ErrorOutlined from '@mui/icons-material/ErrorOutlined';
import { Button, CircularProgress, Stack, Typography } from '@mui/material';
import { Suspense, type PropsWithChildren, type ReactNode } from 'react';
import { useSay } from '@/engine/web/i18n/say';
import { Boundary } from '@/engine/web/widgets/Boundary';

export function Pending(): ReactNode {
  const say = useSay();
  return (
    <CircularProgress
      size={28}
      aria-label={say(['加载中', 'Loading'])}
      sx={{ display: 'block', mx: 'auto', my: 12 }}
    />
  );
}

interface FailureProps {
  readonly onRetry?: () => void;
}

/** Stands in for a page that crashed or could not be fetched. */
export function Failure({ onRetry }: FailureProps): ReactNode {
  const say = useSay();
  return (
    <Stack role="alert" spacing={1.5} sx={{ alignItems: 'center', textAlign: 'center', pt: 12 }}>
      <ErrorOutlined color="warning" sx={{ fontSize: 56 }} />
      <Typography variant="h2">{say(['页面无法显示', 'This page cannot be shown'])}</Typography>
      <Typography color="textSecondary">
        {say([
          '可能是网络中断或系统刚刚更新。重试无效时，请重新加载。',
          'The network may be down, or the site was just updated. If trying again fails, reload.',
        ])}
      </Typography>
      <Stack direction="row" spacing={1}>
        {onRetry && (
          <Button variant="contained" onClick={onRetry}>
            {say(['重试', 'Try again'])}
          </Button>
        )}
        <Button variant="outlined" onClick={() => location.reload()}>
          {say(['重新加载', 'Reload'])}
        </Button>
      </Stack>
    </Stack>
  );
}

/** Shows a page once its code has come, and keeps its failure from the rest of the frame. */
export function PageBoundary({ onRetry, children }: PropsWithChildren<FailureProps>): ReactNode {
  return (
    <Boundary fallback={<Failure onRetry={onRetry} />}>
      <Suspense fallback={<Pending />}>{children}</Suspense>
    </Boundary>
  );
}
