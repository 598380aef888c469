import IconButton, { type IconButtonProps } from '@mui/material/IconButton';
import Tooltip from '@mui/material/Tooltip';
import type { ReactNode } from 'react';
import type { Label } from '../../../config/label';
import { useSay } from '../i18n/say';

/** The title bar's height, in pixels. */
export const HEADER_HEIGHT = 50;

interface Props extends IconButtonProps {
  readonly label: Label;
  readonly href?: string;
  readonly target?: string;
}

/** An icon in the title bar, which keeps its size whatever the size choice. */
export function BarButton({ label, ...props }: Props): ReactNode {
  return (
    <Tooltip title={useSay()(label)}>
      <IconButton sx={{ p: 1 }} {...props} />
    </Tooltip>
  );
}
