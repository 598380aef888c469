import Alert from '@mui/material/Alert';
import { useEffect, useLayoutEffect, type ReactNode } from 'react';
import { Navigate, useLocation, type Location } from 'react-router';
import { useSession } from '../../authProvider/session';
import { writeStored } from '../../engine/web/browser/storage';
import { useSay } from '../../engine/web/i18n/say';
import { refreshTab, resumed } from '../tabs/actions';
import { findTab, hideTabs, showTab } from '../tabs/store';
import { defaultRouteFor, fallbackFor, mayOpen, type Holder } from './guard';
import { placeOf, type Place } from './place';

const REDIRECT = /^\/redirect\/+/;

/** The place an address points at, if the user may open it. */
export function permittedPlace(holder: Holder, location: Location): Place | undefined {
  const place = placeOf(location);
  return place && mayOpen(holder, place.page) ? place : undefined;
}

/** Shows the address's tab, or none. */
export function followAddress(holder: Holder, location: Location): void {
  const place = permittedPlace(holder, location);
  if (place && !place.page.bare) {
    showTab(place, location);
  } else {
    hideTabs();
  }
}

/** `/redirect/:path` opens `path` afresh. */
function Refresh({ location }: { readonly location: Location }): ReactNode {
  const pathname = location.pathname.replace(REDIRECT, '/');
  const { search } = location;
  useEffect(() => {
    const tab = findTab(placeOf({ pathname, search })?.key);
    if (tab) {
      void refreshTab(tab);
    }
  }, [pathname, search]);
  return <Navigate to={resumed({ pathname, search })} replace />;
}

/** Opens the tab for the browser's address, or sends the user somewhere they may be. */
export function RouteGuard(): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const location = useLocation();

  useEffect(() => writeStored('defaultRoute', defaultRouteFor(viewer) ?? '/'), [viewer]);

  useLayoutEffect(() => followAddress(viewer, location), [viewer, location]);

  if (REDIRECT.test(location.pathname)) {
    return <Refresh location={location} />;
  }
  if (permittedPlace(viewer, location)) {
    return null;
  }
  const fallback = fallbackFor(viewer, location.pathname);
  return fallback ? (
    <Navigate to={resumed({ pathname: fallback })} replace />
  ) : (
    <Alert severity="error">{say(['无访问权限', 'You have no access'])}</Alert>
  );
}
