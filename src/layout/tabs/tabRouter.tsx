// react-admin reaches the router only through a RouterProvider. Each tab gets one of its own, so
// its page sees the tab's location, and a slow save or filter in a hidden tab moves nothing else.
import {
  reactRouterProvider,
  type RouterLinkProps,
  type RouterLocation,
  type RouterNavigateFunction,
  type RouterNavigateProps,
  type RouterProvider,
} from 'ra-core';
import { createContext, useContext, useEffect, useEffectEvent, type ReactNode } from 'react';
import {
  createPath,
  IDLE_BLOCKER,
  Link,
  matchPath,
  resolvePath,
  type NavigateFunction,
} from 'react-router';
import { placeOf } from '../routes/place';
import { resumed } from './actions';
import { PageLink } from './PageLink';
import { activeTab, changeTab, currentTabs } from './store';

export const TabLocationContext = createContext<RouterLocation>({
  pathname: '/',
  search: '',
  hash: '',
});

function useLocation(): RouterLocation {
  return useContext(TabLocationContext);
}

function navigatorOf(id: number, navigate: NavigateFunction): RouterNavigateFunction {
  return (to, options) => {
    const tab = currentTabs().all.find((open) => open.id === id);
    const active = activeTab()?.id === id;
    if (typeof to === 'number') {
      if (active) {
        void navigate(to);
      }
    } else if (tab) {
      const path = resolvePath(to, tab.location.pathname);
      const staying = placeOf(path)?.key === tab.key;
      if (active) {
        void navigate(staying ? path : resumed(path), options);
      } else if (staying) {
        changeTab(id, () => ({ location: { ...path, state: options?.state as unknown } }));
      }
    }
  };
}

export function tabRouter(
  id: number,
  params: Readonly<Record<string, string | undefined>>,
  navigate: NavigateFunction,
): RouterProvider {
  const navigateInTab = navigatorOf(id, navigate);
  function Navigate({ to, ...options }: RouterNavigateProps): null {
    const go = useEffectEvent(() => navigateInTab(to, options));
    useEffect(() => go(), []);
    return null;
  }
  function TabLink({ to, ...props }: RouterLinkProps): ReactNode {
    const here = useLocation();
    const path = resolvePath(to, here.pathname);
    const staying = placeOf(path)?.key === placeOf(here)?.key;
    return staying ? <Link to={path} {...props} /> : <PageLink to={createPath(path)} {...props} />;
  }
  return {
    ...reactRouterProvider,
    Link: TabLink,
    Navigate,
    useLocation,
    useNavigate: () => navigateInTab,
    useParams: (() => params) as RouterProvider['useParams'],
    useMatch: (pattern) => matchPath(pattern, useLocation().pathname),
    // Leaving a tab loses nothing, and the router takes only one blocker.
    useBlocker: () => IDLE_BLOCKER,
  };
}
