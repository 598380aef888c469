import type { ReactNode } from 'react';
import { isGranted, type Grant } from '../../core/viewer';
import { useViewer } from '../api/providers';

interface PermittedProps {
  /** Permission tags or roles, of which any one is enough. */
  readonly to: readonly Grant[];
  readonly otherwise?: ReactNode;
  readonly children: ReactNode;
}

/** Leaves out what the user may not use. This is a courtesy: the server does the enforcing. */
export function Permitted({ to, otherwise, children }: PermittedProps): ReactNode {
  return isGranted(useViewer(), to) ? children : otherwise;
}
