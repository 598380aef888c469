import { IconButton, Tooltip, type IconButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import type { Label } from '@/config';
import { useSay } from '../i18n/say';

/** The title bar's height, in pixels. */
export const HEADER_HEIGHT = 50;

interface ToolButtonProps extends IconButtonProps {
  readonly label: Label;
  readonly href?: string;
  readonly target?: string;
}

/** An icon button that is named by its tooltip. */
export function ToolButton({ label, ...button }: ToolButtonProps): ReactElement {
  const say = useSay();
  return (
    <Tooltip title={say(label)}>
      <IconButton {...button} />
    </Tooltip>
  );
}

/** An icon in the title bar, which keeps its size whatever the size choice. */
export function BarButton(props: ToolButtonProps): ReactElement {
  return <ToolButton sx={{ p: 1 }} {...props} />;
}
