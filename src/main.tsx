import type { ReactNode } from 'react';
import { BIG_DATA_PATH, defaultAddress, LOGIN_PATH, loginAddress } from './authProvider/addresses';
import { currentSession, startSession } from './authProvider/session';
import { watchSession } from './authProvider/watch';
import { preloadCiphers } from './dataProvider/request';
import { Code } from './engine/core/wire/answer';
import { ApiError } from './engine/web/api/ApiError';
import { applySettingsToDocument } from './engine/web/browser/settings';
import { fetchAdminScripts, loadSite } from './engine/web/browser/site';
import { readStored } from './engine/web/browser/storage';
import { showCarriedToast, toast } from './engine/web/feedback';
import { FeedbackHost } from './engine/web/feedback/FeedbackHost';
import { say } from './engine/web/i18n/say';
import { ForcedChangePage } from './features/accounts/web/ChangePassword';
import { LoginPage } from './features/accounts/web/LoginPage';
import { publicRouteAt } from './layout/start/publicRoutes';
import { StartFailure } from './layout/start/StartFailure';

function codeMissing(cause: unknown): never {
  const message = say([
    '页面未能加载，请检查网络后重试',
    'The page could not be loaded. Check the network and try again.',
  ]);
  throw new Error(message, { cause });
}

async function signedInPage(): Promise<ReactNode> {
  if (location.pathname === LOGIN_PATH) {
    history.replaceState(null, '', defaultAddress());
  }
  const forDashboard = location.pathname === BIG_DATA_PATH;
  const starting = startSession();
  if (!forDashboard) {
    // It is run while the calls are on their way. A failure comes again below.
    import('./layout/App').catch(() => {});
  }
  const user = await starting;
  if (user.mustChangePassword) {
    return <ForcedChangePage user={user} />;
  }
  if (forDashboard) {
    if (currentSession().groups.areaAdmin) {
      const { Dashboard } = await import('./features/statistics/web/dashboard/Dashboard').catch(
        codeMissing,
      );
      return <Dashboard />;
    }
    toast(say(['无访问权限', 'You have no access']), 'warning');
    history.replaceState(null, '', '/');
  }
  const { startAdmin } = await import('./layout/App').catch(codeMissing);
  return startAdmin();
}

async function firstPage(): Promise<ReactNode> {
  const publicRoute = publicRouteAt(location.pathname);
  if (readStored('token') && !publicRoute && location.pathname !== BIG_DATA_PATH) {
    fetchAdminScripts();
  }
  if (readStored('token') || publicRoute) {
    preloadCiphers();
  }
  await loadSite();
  if (publicRoute) {
    const Page = await publicRoute.load().catch(codeMissing);
    return <Page />;
  }
  watchSession();
  if (readStored('token')) {
    return signedInPage();
  }
  history.replaceState(null, '', loginAddress());
  return <LoginPage />;
}

/** Two thirds of what every page needs. The first calls and the admin's scripts do not wait for it. */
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

applySettingsToDocument();
showCarriedToast();
firstPage().then(show, (error: Error) => {
  // After a 401 the login page is already on its way.
  if (!(error instanceof ApiError && error.status === Code.unauthenticated)) {
    void show(<StartFailure reason={error.message} />);
  }
});
