import { lazy, Suspense, type ReactNode } from 'react';
import { inContact, isWorkingOffline } from '@/engine/web/api/contact';
import { observable, useObserved } from '@/engine/web/browser/observable';

const Status = lazy(() => import('./Status'));

const HOUR_MS = 3600_000;

/** The worker of a newer version than this window's. */
const newer = observable<ServiceWorker | null>(null);

/** Installs the service worker, where the browser has them, and looks out for new versions. */
export async function registerWorker(): Promise<void> {
  const registration = await navigator.serviceWorker.register('/worker.js');
  const look = (): void => newer.set((registration.active && registration.waiting) ?? newer.get());
  const follow = (): void => registration.installing?.addEventListener('statechange', look);
  registration.addEventListener('updatefound', follow);
  follow();
  look();
  setInterval(() => void registration.update().catch(() => undefined), HOUR_MS);
}

/** In the title bar, when the device is working offline or a new version waits. */
export function InstalledStatus(): ReactNode {
  const worker = useObserved(newer);
  const offline = !useObserved(inContact) && isWorkingOffline();
  return <Suspense>{(offline || worker) && <Status offline={offline} worker={worker} />}</Suspense>;
}
