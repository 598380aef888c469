import type { ComponentProps, ReactNode } from 'react';
import { ToolButton } from './ToolButton';

/** The title bar's height, in pixels. */
export const HEADER_HEIGHT = 50;

/** An icon in the title bar, which keeps its size whatever the size choice. */
export function BarButton(props: ComponentProps<typeof ToolButton>): ReactNode {
  return <ToolButton sx={{ p: 1 }} {...props} />;
}
