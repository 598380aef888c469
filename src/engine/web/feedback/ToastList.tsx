import { useEffect, type ReactNode } from 'react';
import { useObserved } from '../browser/observable';
import { StatusIcon } from './StatusIcon';
import { dismissToast, toasts, type Toast } from './toast';

const SHORTEST_MS = 3000;
const LONGEST_MS = 12_000;
const MS_PER_CHARACTER = 100;

function ToastItem({ shown }: { readonly shown: Toast }): ReactNode {
  const { text, kind } = shown;
  useEffect(() => {
    const readingTime = Math.min(SHORTEST_MS + shown.text.length * MS_PER_CHARACTER, LONGEST_MS);
    const timer = setTimeout(() => dismissToast(shown), readingTime);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div className="toast" role={kind === 'warning' || kind === 'error' ? 'alert' : 'status'}>
      <StatusIcon kind={kind} />
      <span>{text}</span>
    </div>
  );
}

export function ToastList(): ReactNode {
  return (
    <div className="toasts" aria-live="polite">
      {useObserved(toasts).map((shown) => (
        <ToastItem key={shown.text} shown={shown} />
      ))}
    </div>
  );
}
