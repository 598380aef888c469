import { Box, LinearProgress } from '@mui/material';
import type { ReactNode } from 'react';
import type { Progress } from '../../core/wire';
import { useSay } from '../i18n/say';

/** The stage of long work, over a bar. It draws nothing until there is a report. */
export default function WorkProgress({ progress }: { readonly progress?: Progress }): ReactNode {
  const say = useSay();
  if (!progress) {
    return null;
  }
  const { stage, done = 0, total } = progress;
  const percent = total ? Math.min(100, Math.floor((done / total) * 100)) : undefined;
  return (
    <Box sx={{ flex: '1 1 96px', order: -1, my: 1, typography: 'body2', color: 'text.secondary' }}>
      {say(stage)} {percent !== undefined && `${percent}%`}
      <LinearProgress
        variant={percent === undefined ? 'indeterminate' : 'determinate'}
        value={percent}
        aria-label={say(stage)}
        sx={{ mt: 0.5, height: 6, borderRadius: 3 }}
      />
    </Box>
  );
}
