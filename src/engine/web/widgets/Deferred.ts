import { startTransition, useEffect, useState, type ReactNode } from 'react';

/**
 * Is first drawn a moment after what is around it, and so never holds that up. `useDeferredValue`
 * would draw one of these inside another at the same time.
 */
export function Deferred({ children }: { readonly children: ReactNode }): ReactNode {
  const [due, setDue] = useState(false);
  useEffect(() => startTransition(() => setDue(true)), []);
  return due && children;
}
