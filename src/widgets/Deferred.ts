import { useDeferredValue, type ReactNode } from 'react';

/** Is first drawn a moment after what is around it, and so never holds that up. */
export function Deferred({ children }: { readonly children: ReactNode }): ReactNode {
  return useDeferredValue(true, false) && children;
}
