import CircularProgress from '@mui/material/CircularProgress';
import type { ReactNode } from 'react';
import { useSay } from '../engine/web/i18n/say';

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
