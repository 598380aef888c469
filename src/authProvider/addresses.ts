import { readStored } from '@/engine/web/browser/storage';

export const LOGIN_PATH = '/login';
export const BIG_DATA_PATH = '/bigdata/index.html';

/** The login page, with the way back to the current page. */
export function loginAddress(): string {
  if (location.pathname === LOGIN_PATH) {
    return LOGIN_PATH + location.search;
  }
  const redirect = location.pathname + location.search + location.hash;
  return `${LOGIN_PATH}?${new URLSearchParams({ redirect })}`;
}

/** The address, if it is a page of this site other than the login page. */
function pageOfThisSite(address: string | null | undefined): string | undefined {
  if (!address?.startsWith('/')) {
    return undefined;
  }
  try {
    const { origin, pathname, search, hash } = new URL(address, location.origin);
    // Parsing can leave a path that starts with two slashes, which would name a host next time.
    const isOurs = origin === location.origin && !pathname.startsWith('//');
    return isOurs && pathname !== LOGIN_PATH ? pathname + search + hash : undefined;
  } catch {
    return undefined;
  }
}

export function defaultAddress(): string {
  return pageOfThisSite(readStored('defaultRoute')) ?? '/';
}

/** Where the login page leads. */
export function addressAfterLogin(): string {
  return pageOfThisSite(new URLSearchParams(location.search).get('redirect')) ?? defaultAddress();
}
