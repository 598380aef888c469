// Which pages a user may open, and the menu made of them.
import { holdsAny, sections, type Section } from '@/config';
import { can, type Viewer } from '@/engine/core/permissions';
import { isInMenu, liesBelow, type Page } from '@/engine/web/page';
import { pages } from './table';

export type ViewerRights = Pick<Viewer, 'role' | 'tags' | 'edition' | 'deployment'>;

export function menuSection(
  viewer: ViewerRights,
  { path, standsAlone }: Page,
): Section | undefined {
  return viewer.deployment && standsAlone?.(viewer.deployment)
    ? undefined
    : sections.find((section) => liesBelow(path, section));
}

export function mayOpen(viewer: ViewerRights, page: Page): boolean {
  const { tag, roles, edition, right } = page;
  return (
    holdsAny(viewer.tags, menuSection(viewer, page)?.tag) &&
    holdsAny(viewer.tags, [tag ?? []].flat().join()) &&
    (!roles || roles.includes(viewer.role)) &&
    (!edition || edition === viewer.edition) &&
    (!right || can(viewer, right.action, right.resource))
  );
}

/** The pages in the user's menu, in order. */
export function menuPagesFor(viewer: ViewerRights): Page[] {
  return pages.filter((page) => isInMenu(page) && mayOpen(viewer, page));
}

/** The first page the user may open, if there is any. */
export function defaultRouteFor(viewer: ViewerRights): string | undefined {
  return menuPagesFor(viewer)[0]?.path;
}

/**
 * Where an address that shows no page leads: a parent such as `/org` to its first page, and
 * anything unknown or forbidden to the default route.
 */
export function fallbackFor(viewer: ViewerRights, pathname: string): string | undefined {
  const parent = { path: pathname.replace(/\/$/, '') };
  const child = menuPagesFor(viewer).find(({ path }) => liesBelow(path, parent));
  return child?.path ?? defaultRouteFor(viewer);
}

export interface Submenu extends Section {
  readonly pages: readonly Page[];
}

/** The user's menu. A section shows when any of its pages does. */
export function menuFor(viewer: ViewerRights): (Page | Submenu)[] {
  const visible = menuPagesFor(viewer);
  const entries = new Set(visible.map((page) => menuSection(viewer, page) ?? page));
  return [...entries].map((entry) =>
    'name' in entry
      ? entry
      : { ...entry, pages: visible.filter((page) => menuSection(viewer, page) === entry) },
  );
}

/** The user's menu entry that stands for a page: its own, or the nearest that it lies below. */
export function highlightedEntry(
  viewer: ViewerRights,
  { path, below = path, otherwiseBelow }: Page,
): Page | undefined {
  return menuPagesFor(viewer)
    .filter((entry) => liesBelow(below, entry) || entry.path === otherwiseBelow)
    .sort((a, b) => b.path.length - a.path.length)[0];
}

/** The way down to a page, ending with the page itself. */
export function breadcrumbTrail(viewer: ViewerRights, page: Page): (Section | Page)[] {
  const steps = new Set([menuSection(viewer, page), highlightedEntry(viewer, page), page]);
  return [...steps].filter((step) => step !== undefined);
}
