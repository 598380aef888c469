import type { ReactNode } from 'react';
import { BIG_DATA_PATH, defaultAddress, LOGIN_PATH, loginAddress } from './authProvider/addresses';
import {
  currentSession,
  isHeldUp,
  resumeSession,
  START_PATIENCE_MS,
  startSession,
} from './authProvider/session';
import { watchSession } from './authProvider/watch';
import { FAMILIES_PATH } from './config';
import { preloadCiphers } from './dataProvider/request';
import { Code } from './engine/core/wire/answer';
import { ApiError } from './engine/web/api/ApiError';
import { patiently } from './engine/web/api/contact';
import { applySettingsToDocument } from './engine/web/browser/settings';
import {
  assumeSite,
  codeMissing,
  fetchAdminScripts,
  loadSite,
  startsOffline,
} from './engine/web/browser/site';
import { readStored } from './engine/web/browser/storage';
import { admitBrowser, fillGaps } from './engine/web/browser/support';
import { showCarriedToast, toast } from './engine/web/feedback';
import { FeedbackHost } from './engine/web/feedback/FeedbackHost';
import { say } from './engine/web/i18n/say';
import { LoginPage } from './features/accounts/web/LoginPage';
import { StartFailure } from './layout/StartFailure';

async function loadWall(): Promise<ReactNode> {
  const { Dashboard } = await import('./features/statistics/web/dashboard/Dashboard').catch(
    codeMissing,
  );
  return <Dashboard />;
}

async function signedInPage(resuming: boolean): Promise<ReactNode> {
  if (location.pathname === LOGIN_PATH) {
    history.replaceState(null, '', defaultAddress());
  }
  const forDashboard = location.pathname === BIG_DATA_PATH;
  const starting = resuming ? resumeSession() : startSession();
  if (!forDashboard) {
    // Runs the admin's scripts while the session loads. The second import below reports a failure.
    import('./layout/App').catch(() => {});
  }
  const user = await starting;
  if (isHeldUp(user)) {
    const { DuePage } = await import('./features/accounts/web/DuePage').catch(codeMissing);
    return <DuePage user={user} />;
  }
  if (forDashboard) {
    if (currentSession().groups.areaAdmin) {
      return loadWall();
    }
    toast(say(['无访问权限', 'You have no access']), 'warning');
    history.replaceState(null, '', '/');
  }
  const { startAdmin } = await import('./layout/App').catch(codeMissing);
  return startAdmin();
}

async function firstPage(): Promise<ReactNode> {
  // A wall's link has its key after the #, and needs no login.
  const isWallLink = location.pathname === BIG_DATA_PATH && location.hash !== '';
  if (readStored('token') && location.pathname !== BIG_DATA_PATH) {
    fetchAdminScripts();
  }
  if (readStored('token') || isWallLink) {
    preloadCiphers();
  }
  await fillGaps().catch(codeMissing);
  // A device that has kept visits does not wait for a server which may be out of reach.
  const known = location.pathname !== BIG_DATA_PATH && startsOffline() && readStored('site');
  if (known) {
    assumeSite(known);
  } else {
    await loadSite();
  }
  if (isWallLink) {
    return loadWall();
  }
  watchSession(async () => (await import('./layout/App')).pruneLocked());
  if (readStored('token')) {
    return signedInPage(Boolean(known));
  }
  if (known) {
    await patiently(
      loadSite().catch(() => undefined),
      START_PATIENCE_MS,
    );
  }
  history.replaceState(null, '', loginAddress());
  return <LoginPage />;
}

/** React's renderer is large, so it loads while the first calls and the admin's scripts are on their way. */
const renderer = import('react-dom/client');

async function show(page: ReactNode): Promise<void> {
  const { createRoot } = await renderer;
  createRoot(document.getElementById('root') as HTMLElement).render(
    <>
      {page}
      <FeedbackHost />
    </>,
  );
}

const FAMILY_ENTRY = import.meta.env.DEV
  ? '/src/layout/familyStart.tsx'
  : `${FAMILIES_PATH}/start.js`;

if (location.pathname.startsWith(`${FAMILIES_PATH}/`)) {
  // Their own page is lighter, but a host may give this one for every path.
  void import(/* @vite-ignore */ FAMILY_ENTRY);
} else if (admitBrowser('admin')) {
  applySettingsToDocument();
  showCarriedToast();
  firstPage().then(show, (error: Error) => {
    // After a 401 the login page is already on its way.
    if (!(error instanceof ApiError && error.isRefusal && error.status === Code.unauthenticated)) {
      void show(<StartFailure reason={error.message} />);
    }
  });
}
