import Box from '@mui/material/Box';
import Skeleton from '@mui/material/Skeleton';
import type SvgIcon from '@mui/material/SvgIcon';
import Typography from '@mui/material/Typography';
import type { ReactElement, ReactNode } from 'react';
import { useSay } from '../i18n/say';

interface PlaceholderProps {
  readonly icon: typeof SvgIcon;
  readonly title: string;
  readonly detail?: string;
  /** The way on. */
  readonly children?: ReactNode;
}

/** Stands where content would be, and says why there is none. */
export function Placeholder({
  icon: Icon,
  title,
  detail,
  children,
}: PlaceholderProps): ReactElement {
  return (
    <Box
      role="status"
      sx={{ display: 'grid', justifyItems: 'center', gap: 1, px: 2, py: 7, textAlign: 'center' }}
    >
      <Box sx={{ display: 'flex', p: 2, mb: 0.5, borderRadius: '50%', bgcolor: 'action.hover' }}>
        <Icon color="disabled" sx={{ fontSize: 40 }} />
      </Box>
      <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
      {detail && (
        <Typography variant="body2" color="textSecondary">
          {detail}
        </Typography>
      )}
      {children && <Box sx={{ display: 'flex', gap: 1, mt: 1 }}>{children}</Box>}
    </Box>
  );
}

/** Stands where content is about to be. */
export function LoadingLines(): ReactElement {
  const say = useSay();
  return (
    <Box role="status" aria-label={say(['加载中', 'Loading'])} sx={{ p: 2 }}>
      {['100%', '92%', '96%', '84%', '60%'].map((width) => (
        <Skeleton key={width} width={width} height={40} />
      ))}
    </Box>
  );
}
