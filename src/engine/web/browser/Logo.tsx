import type { ReactNode } from 'react';

/** The product's mark. It always stands beside a name, so screen readers skip it. */
export function Logo({ size }: { readonly size: number }): ReactNode {
  return <img src="/logo.svg" alt="" width={size} height={size} />;
}
