// react-admin reaches the router only through a RouterProvider. Each tab gets one of its own, so
// its page sees the tab's location, and a slow save or filter in a hidden tab moves nothing else.
import {
  createContext,
  use,
  useEffect,
  useEffectEvent,
  useMemo,
  type ComponentProps,
  type MouseEvent,
  type ReactNode,
} from 'react';
import {
  reactRouterProvider,
  type RouterLocation,
  type RouterNavigateFunction,
  type RouterNavigateProps,
  type RouterProvider,
} from 'react-admin';
import {
  createPath,
  IDLE_BLOCKER,
  matchPath,
  resolvePath,
  type NavigateFunction,
  type Params,
} from 'react-router';
import { PageContent, specifiedPath } from '../routes/resourceRoutes';
import { placeAt, type PageMatch } from '../routes/table';
import { OVER_LIST, resumedAddress } from './actions';
import { activeTab, changeTab, movedTo, tabWithId } from './store';

interface Address {
  readonly location: RouterLocation;
  readonly params: Params;
}

const AddressContext = createContext<Address>({ location: resolvePath('/'), params: {} });

/** A tab's page, or the dialog over it. Each sees its own address, whatever the browser's is. */
export function AddressedPage({ page, params, location }: PageMatch & Address): ReactNode {
  const address = useMemo(() => ({ location, params }), [location, params]);
  return (
    <AddressContext value={address}>
      <PageContent page={page} params={params} />
    </AddressContext>
  );
}

function useLocation(): RouterLocation {
  return use(AddressContext).location;
}

function useParams(): Params {
  return use(AddressContext).params;
}

function tabNavigator(id: number, navigate: NavigateFunction): RouterNavigateFunction {
  return (to, options) => {
    const tab = tabWithId(id);
    const active = activeTab()?.id === id;
    if (typeof to === 'number') {
      if (active) {
        void navigate(to);
      }
    } else if (tab) {
      const path = specifiedPath(resolvePath(to, tab.location.pathname));
      const place = placeAt(path);
      const staying = place?.key === tab.key;
      if (staying && tab.dialog && !place.dialog && options?.replace) {
        // The list under the dialog is changing its own address. The route guard follows it later.
        changeTab(id, ({ pageLocation }) => ({ pageLocation: { ...pageLocation, ...path } }));
      } else if (active && staying && place.dialog) {
        const overList = options?.replace ? tab.location.state === OVER_LIST : !tab.dialog;
        void navigate(path, overList ? { ...options, state: OVER_LIST } : options);
      } else if (active) {
        void navigate(staying ? path : resumedAddress(path), options);
      } else if (staying) {
        changeTab(id, () => movedTo(tab, place, { ...path, state: options?.state as unknown }));
      }
    }
  };
}

interface LinkProps extends ComponentProps<'a'> {
  readonly to: RouterNavigateProps['to'];
  readonly replace?: boolean;
  readonly state?: unknown;
}

/** False for a click that the browser should handle, such as one that opens a new window. */
function isPlainClick(event: MouseEvent<HTMLAnchorElement>): boolean {
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  return !modified && !event.defaultPrevented && !event.currentTarget.target;
}

export function tabRouter(id: number, navigate: NavigateFunction): RouterProvider {
  const navigateInTab = tabNavigator(id, navigate);

  function Navigate({ to, ...options }: RouterNavigateProps): null {
    const go = useEffectEvent(() => navigateInTab(to, options));
    useEffect(() => go(), []);
    return null;
  }

  // react-router's own would be drawn again at every navigation, in every row of every open list.
  function Link(props: LinkProps): ReactNode {
    const { to, replace, state, onClick, children, ...anchor } = props;
    const href = createPath(specifiedPath(resolvePath(to, useLocation().pathname)));
    const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
      onClick?.(event);
      if (isPlainClick(event)) {
        event.preventDefault();
        navigateInTab(to, { replace, state });
      }
    };
    return (
      <a {...anchor} href={href} onClick={follow}>
        {children}
      </a>
    );
  }

  return {
    ...reactRouterProvider,
    Link,
    Navigate,
    useLocation,
    useNavigate: () => navigateInTab,
    useParams: useParams as RouterProvider['useParams'],
    useMatch: (pattern) => matchPath(pattern, useLocation().pathname),
    // Leaving a tab loses nothing, and the router takes only one blocker, which `LeaveGuard` has.
    useBlocker: () => IDLE_BLOCKER,
  };
}
