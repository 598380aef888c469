import type { Section } from '../../config/menu';
import { liesBelow, type Page } from '../../engine/web/page';
import { menuPagesFor, sectionOf, type Holder } from './guard';

export interface Submenu extends Section {
  readonly pages: readonly Page[];
}

/** The user's menu. A section shows when any of its pages does. */
export function menuFor(holder: Holder): (Page | Submenu)[] {
  const visible = menuPagesFor(holder);
  const entries = new Set(visible.map((page) => sectionOf(holder, page) ?? page));
  return [...entries].map((entry) =>
    'name' in entry
      ? entry
      : { ...entry, pages: visible.filter((page) => sectionOf(holder, page) === entry) },
  );
}

/** The user's menu entry that stands for a page: its own, or the nearest that it lies below. */
export function menuEntryOf(holder: Holder, { path, otherwiseBelow }: Page): Page | undefined {
  return menuPagesFor(holder)
    .filter((entry) => liesBelow(path, entry) || entry.path === otherwiseBelow)
    .sort((a, b) => b.path.length - a.path.length)[0];
}

/** The way down to a page, ending with the page itself. */
export function trailOf(holder: Holder, page: Page): (Section | Page)[] {
  const steps = new Set([sectionOf(holder, page), menuEntryOf(holder, page), page]);
  return [...steps].filter((step) => step !== undefined);
}
