import type { Section } from '../../resources/sections';
import { menuPagesFor, sectionOf, type Holder } from './guard';
import { isInMenu, liesBelow, type Page } from './page';
import { pages } from './table';

export interface Submenu extends Section {
  readonly pages: readonly Page[];
}

/** The user's menu. A section shows when any of its pages does. */
export function menuFor(holder: Holder): (Page | Submenu)[] {
  const visible = menuPagesFor(holder);
  const entries = new Set(visible.map((page) => sectionOf(page) ?? page));
  return [...entries].map((entry) =>
    'component' in entry
      ? entry
      : { ...entry, pages: visible.filter((page) => sectionOf(page) === entry) },
  );
}

/** The menu entry that stands for a page: its own, or the nearest that it lies below. */
export function menuEntryOf({ path }: Page): Page | undefined {
  return pages
    .filter((entry) => isInMenu(entry) && liesBelow(path, entry))
    .sort((a, b) => b.path.length - a.path.length)[0];
}

/** The way down to a page, ending with the page itself. */
export function trailOf(page: Page): (Section | Page)[] {
  const steps = new Set([sectionOf(page), menuEntryOf(page), page]);
  return [...steps].filter((step) => step !== undefined);
}
