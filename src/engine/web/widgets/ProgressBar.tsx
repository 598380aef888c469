import { Box, LinearProgress } from '@mui/material';
import type { ReactElement } from 'react';

interface ProgressBarProps {
  readonly label: string;
  readonly done: number;
  readonly total: number;
  /** The figures, beside the bar. */
  readonly children: string;
}

/** Apart from `marks`, which every list loads, since few lists have a bar. */
export function ProgressBar({ label, done, total, children }: ProgressBarProps): ReactElement {
  const percent = total > 0 ? Math.min(100, (done / total) * 100) : 0;
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      <LinearProgress
        variant="determinate"
        value={percent}
        color={percent === 100 ? 'success' : 'primary'}
        aria-label={label}
        aria-valuetext={children}
        sx={{ flex: 'none', width: { xs: 24, sm: 72 }, height: 6, borderRadius: 3 }}
      />
      {children}
    </Box>
  );
}
