import { matchRoutes, type Params, type Path } from 'react-router';
import { pages, type RoutedPage } from './table';

/** What an address points at. */
export interface Place {
  readonly page: RoutedPage;
  readonly params: Params;
  /** Equal for addresses that share a tab: one page and one row, whatever the filters. */
  readonly key: string;
}

function topOf(path: string): string | undefined {
  return path.split('/')[1]?.toLowerCase();
}

export function placeOf({ pathname = '/', search }: Partial<Path>): Place | undefined {
  // The router ranks and compiles all the routes that it is given, at every call.
  const routes = pages
    .filter(({ path }) => topOf(path) === topOf(pathname))
    .map((page) => ({ path: page.path, page }));
  const match = matchRoutes(routes, pathname)?.[0];
  if (!match) {
    return undefined;
  }
  const { page } = match.route;
  // A list may use `?id=` for a dialog, which belongs in the list's own tab.
  const id = page.hidden ? new URLSearchParams(search).get('id') : null;
  return { page, params: match.params, key: JSON.stringify([page.path, match.params, id]) };
}
