import ErrorOutlined from '@mui/icons-material/ErrorOutlined';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useSay } from '../engine/web/i18n/say';

/** Stands in for a page that crashed or could not be fetched. */
export function Failure({ onRetry }: { readonly onRetry?: () => void }): ReactNode {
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
