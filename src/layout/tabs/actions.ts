import { createPath, type NavigateFunction, type Path } from 'react-router';
import type { CloseOptions } from '../../engine/web/useTab';
import { placeOf } from '../routes/place';
import { activeTab, currentTabs, findTab, removeTabs, renewTab, type Tab } from './store';
import { mayDiscard } from './unsavedWork';

/** A plain link to a page that is open leads back to it as it was left, filters and all. */
export function resumed(path: Partial<Path>): string {
  const open = path.search ? undefined : findTab(placeOf(path)?.key);
  return createPath(open?.location ?? path);
}

export async function refreshTab(tab: Tab): Promise<void> {
  if (await mayDiscard([tab], ['仍要刷新', 'Refresh anyway'])) {
    renewTab(tab.id);
  }
}

function neighbourOf(tab: Tab, closing: readonly Tab[]): Tab | undefined {
  const stays = (other: Tab): boolean => !closing.some(({ id }) => id === other.id);
  const { all } = currentTabs();
  const index = all.indexOf(tab);
  return all.slice(index).find(stays) ?? all.findLast(stays);
}

/** Closes all but the pinned ones, asking first if any holds unsaved work. */
export async function closeTabs(
  tabs: readonly Tab[],
  navigate: NavigateFunction,
  { to, force }: CloseOptions = {},
): Promise<void> {
  const closing = tabs.filter(({ page }) => !page.pinned);
  if (!force && !(await mayDiscard(closing, ['仍要关闭', 'Close anyway']))) {
    return;
  }
  const active = activeTab();
  const leaving = active && closing.some(({ id }) => id === active.id);
  const next = leaving && (to ?? createPath(neighbourOf(active, closing)?.location ?? {}));
  removeTabs(closing);
  if (next) {
    // Replacing keeps Back from reopening what was just closed.
    await navigate(next, { replace: true });
  }
}
