import { sections, type Section } from '../../config/menu';
import { holdsAny } from '../../config/tags';
import { can, type Viewer } from '../../engine/core/permissions';
import { isInMenu, liesBelow, type Page } from '../../engine/web/page';
import { pages } from './table';

export type Holder = Pick<Viewer, 'role' | 'tags' | 'edition' | 'deployment'>;

export function sectionOf(holder: Holder, { path, separable }: Page): Section | undefined {
  return separable && holder.deployment?.separateSupervision
    ? undefined
    : sections.find((section) => liesBelow(path, section));
}

export function mayOpen(holder: Holder, page: Page): boolean {
  const { tag, roles, edition, right } = page;
  return (
    holdsAny(holder.tags, sectionOf(holder, page)?.tag) &&
    holdsAny(holder.tags, [tag ?? []].flat().join()) &&
    (!roles || roles.includes(holder.role)) &&
    (!edition || edition === holder.edition) &&
    (!right || can(holder, right.action, right.resource))
  );
}

/** The pages in the user's menu, in order. */
export function menuPagesFor(holder: Holder): Page[] {
  return pages.filter((page) => isInMenu(page) && mayOpen(holder, page));
}

/** The first page the user may open, if there is any. */
export function defaultRouteFor(holder: Holder): string | undefined {
  return menuPagesFor(holder)[0]?.path;
}

/**
 * Where an address that shows no page leads: a parent such as `/org` to its first page, and
 * anything unknown or forbidden to the default route.
 */
export function fallbackFor(holder: Holder, pathname: string): string | undefined {
  const parent = { path: pathname.replace(/\/$/, '') };
  const child = menuPagesFor(holder).find(({ path }) => liesBelow(path, parent));
  return child?.path ?? defaultRouteFor(holder);
}
