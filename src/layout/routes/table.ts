// The route table: a page for each screen of each manifest, and the features' own pages.
import { matchRoutes, type Params, type Path } from 'react-router';
import { pathTo, SCREEN_RIGHTS, SEED, type Screen } from '@/engine/core/paths';
import { grantsFor } from '@/engine/core/permissions';
import type { Resource } from '@/engine/core/resource';
import { pageTitle } from '@/engine/web/i18n/wording';
import type { Page } from '@/engine/web/page';
import { generatedScreen, screenExtender, type Fetchable } from '@/engine/web/screens';
import { resources } from '@/resources';
import { features } from '../features';

export interface RoutedPage extends Page {
  readonly component: Fetchable;
  /** Which resource's `<Resource>` shows it, and as what. A feature's own page has none. */
  readonly view?: { readonly resource: Resource; readonly screen: Screen };
}

function extenderFor(name: string): ReturnType<typeof screenExtender> {
  return screenExtender(features.flatMap(({ extensions }) => extensions?.[name] ?? []));
}

function resourcePages(resource: Resource): RoutedPage[] {
  const { name, menu } = resource;
  const extend = extenderFor(name);
  return (Object.keys(SCREEN_RIGHTS) as Screen[]).flatMap((screen) => {
    const replaced = features
      .map((feature) => feature.screens?.[name]?.[screen])
      .findLast((found) => found !== undefined);
    // A form that nobody may open, such as a log's, does not exist.
    if (replaced === null || grantsFor(resource, SCREEN_RIGHTS[screen]).length === 0) {
      return [];
    }
    return {
      name: screen === 'list' ? name : `${name}-${screen}`,
      path: pathTo(resource, screen),
      label: screen === 'list' ? menu.label : pageTitle(resource, screen),
      icon: menu.icon,
      tag: menu.tag,
      right: { resource, action: SCREEN_RIGHTS[screen] },
      hidden: screen !== 'list' || menu.hidden,
      ...replaced,
      view: { resource, screen },
      component: extend(replaced ?? generatedScreen(resource, screen)),
    };
  });
}

const featurePages = features
  .flatMap((feature) => feature.pages ?? [])
  .map((page) => ({ ...page, component: extenderFor(page.name)(page) }));

const routes: readonly RoutedPage[] = [
  ...featurePages.filter(({ after, pinned }) => !after && pinned),
  ...resources.all.flatMap((resource) => [
    ...resourcePages(resource),
    ...featurePages.filter(({ after }) => after === resource.name),
  ]),
  ...featurePages.filter(({ after, pinned }) => !after && !pinned),
];

export function resourcePage(resource: Resource, screen: Screen): RoutedPage | undefined {
  return routes.find(({ view }) => view?.resource === resource && view.screen === screen);
}

/** If the page is a dialog, the list that it opens over. */
function listBehind({ view }: RoutedPage): RoutedPage | undefined {
  const isDialog = view?.resource.pages === 'dialog' && view.screen !== 'list';
  return isDialog ? resourcePage(view.resource, 'list') : undefined;
}

/** Every page but the dialogs, in menu order. A section stands where its first page does. */
export const pages = routes.filter((page) => !listBehind(page));

export interface PageMatch {
  readonly page: RoutedPage;
  readonly params: Params;
}

/** What an address points at. */
export interface Place extends PageMatch {
  /** Equal for addresses that share a tab: one page and one row, whatever the filters or dialog. */
  readonly key: string;
  /** What is open over the page, which is then a list. */
  readonly dialog?: PageMatch;
}

function firstSegment(path: string): string | undefined {
  return path.split('/')[1]?.toLowerCase();
}

function placeFor(page: RoutedPage, params: Params): Place {
  return { page, params, key: JSON.stringify([page.path, params]) };
}

export function placeAt({ pathname = '/', search }: Partial<Path>): Place | undefined {
  // The router ranks and compiles all the routes that it is given, at every call.
  const exact = routes.find(({ path }) => path === pathname);
  const candidates = routes
    .filter((page) => (exact ? page === exact : firstSegment(page.path) === firstSegment(pathname)))
    .map((page) => ({ path: page.path, page }));
  const match = matchRoutes(candidates, pathname)?.[0];
  if (!match) {
    return undefined;
  }
  const { page } = match.route;
  // Where a form's path has no `:id`, the id is in the query. So is what a new row starts from.
  const query = [...new URLSearchParams(page.hidden ? search : '')];
  const subject = query.filter(([name]) => name === 'id' || name === SEED);
  const params = { ...Object.fromEntries(subject), ...match.params };
  const list = listBehind(page);
  return list ? { ...placeFor(list, {}), dialog: { page, params } } : placeFor(page, params);
}
