import type { ComponentType } from 'react';
import { PARENT_PAGES } from '../../features/families/web/addresses';

interface PublicRoute {
  /** A segment that starts with a colon matches any one segment. */
  readonly path: string;
  /** Imports the page, which is shown by itself, outside the admin. */
  readonly load: () => Promise<ComponentType>;
}

/** The only addresses, besides the login page, that need no login. */
const PUBLIC_ROUTES: readonly PublicRoute[] = [
  {
    path: PARENT_PAGES.byIdCard,
    load: async () => (await import('../../features/families/web/LookupPage')).LookupPage,
  },
  {
    path: PARENT_PAGES.byToken,
    load: async () => (await import('../../features/families/web/LinkedPage')).LinkedPage,
  },
];

export function publicRouteAt(pathname: string): PublicRoute | undefined {
  return PUBLIC_ROUTES.find(({ path }) =>
    new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}/?$`).test(pathname),
  );
}
