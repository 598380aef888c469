import { Alert } from '@mui/material';
import { useEffect, useLayoutEffect, type ReactNode } from 'react';
import { useGetOne } from 'react-admin';
import { createPath, Navigate, useLocation, type Location } from 'react-router';
import { useSession } from '@/authProvider/session';
import type { Row } from '@/engine/core/resource';
import { writeStored } from '@/engine/web/browser/storage';
import { useSay } from '@/engine/web/i18n/say';
import { Pending } from './PageBoundary';
import { defaultRouteFor, fallbackFor, mayOpen, type ViewerRights } from './routes/menu';
import { resourceRequest, specifiedPath, type ResourceRequest } from './routes/resourceRoutes';
import { placeAt, type Place } from './routes/table';
import { refreshTab, resumedAddress } from './tabs/actions';
import { findTab, hideTabs, showTab } from './tabs/store';

const REDIRECT = /^\/redirect\/+/;

/** The place an address points at, if the user may open it; without a dialog that they may not. */
export function permittedPlace(viewer: ViewerRights, location: Location): Place | undefined {
  const place = placeAt(location);
  if (!place || !mayOpen(viewer, place.page)) {
    return undefined;
  }
  return place.dialog && !mayOpen(viewer, place.dialog.page)
    ? { ...place, dialog: undefined }
    : place;
}

/** Shows the address's tab, or none. */
export function followAddress(viewer: ViewerRights, location: Location): void {
  const place = permittedPlace(viewer, location);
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
    const tab = findTab(placeAt({ pathname, search })?.key);
    if (tab) {
      void refreshTab(tab);
    }
  }, [pathname, search]);
  return <Navigate to={resumedAddress({ pathname, search })} replace />;
}

/** Follows one of react-admin's paths whose route needs more of the row than its id. */
function RowRedirect({ resource, id }: ResourceRequest): ReactNode {
  const location = useLocation();
  const { data, isPending } = useGetOne<Row>(resource.name, { id }, { gcTime: 0 });
  // Without the row it leads to the list. The data provider has told the user why.
  return isPending ? (
    <Pending />
  ) : (
    <Navigate to={resumedAddress(specifiedPath(location, data ?? {}))} replace />
  );
}

/** The list's address now, if it changed under a dialog and this history entry has the old one. */
function newerAddress(location: Location): string | undefined {
  const now = findTab(placeAt(location)?.key)?.pageLocation;
  return now?.key === location.key && now.search !== location.search ? createPath(now) : undefined;
}

/** Opens the tab for the browser's address, or sends the user somewhere they may be. */
export function RouteGuard(): ReactNode {
  const say = useSay();
  const { viewer } = useSession();
  const location = useLocation();

  useEffect(() => writeStored('defaultRoute', defaultRouteFor(viewer) ?? '/'), [viewer]);

  const newer = newerAddress(location);
  useLayoutEffect(() => {
    if (!newer) {
      followAddress(viewer, location);
    }
  }, [viewer, location, newer]);

  if (newer) {
    return <Navigate to={newer} replace />;
  }
  if (REDIRECT.test(location.pathname)) {
    return <Refresh location={location} />;
  }
  const specified = specifiedPath(location);
  if (specified.pathname !== location.pathname) {
    return <Navigate to={resumedAddress(specified)} replace />;
  }
  const request = resourceRequest(location.pathname);
  if (request) {
    return <RowRedirect {...request} />;
  }
  const place = permittedPlace(viewer, location);
  if (place) {
    const dialogRefused = placeAt(location)?.dialog && !place.dialog;
    return dialogRefused && <Navigate to={place.page.path} replace />;
  }
  const fallback = fallbackFor(viewer, location.pathname);
  return fallback ? (
    <Navigate to={resumedAddress({ pathname: fallback })} replace />
  ) : (
    <Alert severity="error">{say(['无访问权限', 'You have no access'])}</Alert>
  );
}
