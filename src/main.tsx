import type { ComponentType, ReactNode } from 'react';
import { BIG_DATA_PATH, defaultAddress, LOGIN_PATH, loginAddress } from './authProvider/addresses';
import { currentSession, isHeldUp, startSession } from './authProvider/session';
import { watchSession } from './authProvider/watch';
import { preloadCiphers } from './dataProvider/request';
import { Code } from './engine/core/wire/answer';
import { ApiError } from './engine/web/api/ApiError';
import { applySettingsToDocument } from './engine/web/browser/settings';
import { fetchAdminScripts, loadSite } from './engine/web/browser/site';
import { readStored } from './engine/web/browser/storage';
import { admitBrowser, fillGaps } from './engine/web/browser/support';
import { showCarriedToast, toast } from './engine/web/feedback';
import { FeedbackHost } from './engine/web/feedback/FeedbackHost';
import { say } from './engine/web/i18n/say';
import { LoginPage } from './features/accounts/web/LoginPage';
import { PARENT_PAGES } from './features/families/web/addresses';
import { StartFailure } from './layout/StartFailure';

interface PublicRoute {
  /** A segment that starts with a colon matches any one segment. */
  readonly path: string;
  /** Imports the page, which is shown by itself, outside the admin. */
  readonly load: () => Promise<ComponentType>;
}

/** The only addresses, besides the login page and a wall's link, that need no login. */
const PUBLIC_ROUTES: readonly PublicRoute[] = [
  {
    path: PARENT_PAGES.byIdCard,
    load: async () => (await import('./features/families/web/LookupPage')).LookupPage,
  },
  {
    path: PARENT_PAGES.byToken,
    load: async () => (await import('./features/families/web/LinkedPage')).LinkedPage,
  },
];

const WALL: PublicRoute = {
  path: BIG_DATA_PATH,
  load: async () => (await import('./features/statistics/web/dashboard/Dashboard')).Dashboard,
};

function publicRouteAt({ pathname, hash }: Location): PublicRoute | undefined {
  // A wall's link has its key after the #.
  if (pathname === WALL.path) {
    return hash ? WALL : undefined;
  }
  return PUBLIC_ROUTES.find(({ path }) =>
    new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}/?$`).test(pathname),
  );
}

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
      const Dashboard = await WALL.load().catch(codeMissing);
      return <Dashboard />;
    }
    toast(say(['无访问权限', 'You have no access']), 'warning');
    history.replaceState(null, '', '/');
  }
  const { startAdmin } = await import('./layout/App').catch(codeMissing);
  return startAdmin();
}

async function firstPage(publicRoute: PublicRoute | undefined): Promise<ReactNode> {
  if (readStored('token') && !publicRoute && location.pathname !== BIG_DATA_PATH) {
    fetchAdminScripts();
  }
  if (readStored('token') || publicRoute) {
    preloadCiphers();
  }
  await fillGaps().catch(codeMissing);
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

const opened = publicRouteAt(location);
if (admitBrowser(opened && opened !== WALL ? 'parents' : 'admin')) {
  applySettingsToDocument();
  showCarriedToast();
  firstPage(opened).then(show, (error: Error) => {
    // After a 401 the login page is already on its way.
    if (!(error instanceof ApiError && error.status === Code.unauthenticated)) {
      void show(<StartFailure reason={error.message} />);
    }
  });
}
