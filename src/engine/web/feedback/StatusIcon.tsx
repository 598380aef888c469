import type { ReactNode } from 'react';
import type { ToastKind } from './toast';

const MARKS: Record<ToastKind, string> = {
  success: 'm7.5 12.3 3.2 3.2 5.8-6.5',
  info: 'M12 11v6m0-9.8v.1',
  warning: 'M12 7v6m0 3.8v.1',
  error: 'm8.5 8.5 7 7m0-7-7 7',
};

export function StatusIcon({ kind }: { readonly kind: ToastKind }): ReactNode {
  return (
    <svg className={`status-icon ${kind}`} viewBox="0 0 24 24" aria-hidden>
      <circle cx="12" cy="12" r="11" fill="currentColor" />
      <path d={MARKS[kind]} />
    </svg>
  );
}
