import type { ComponentProps, ReactNode } from 'react';
import { createPath, Link, parsePath, type NavigateFunction, type Path } from 'react-router';
import type { CloseOptions } from '@/engine/web/useTab';
import { placeAt } from '../routes/table';
import {
  activeTab,
  currentTabs,
  dropDialog,
  findTab,
  removeTabs,
  renewTab,
  tabWithId,
  useTabs,
  type Tab,
} from './store';
import { mayDiscard } from './unsavedWork';

/** A plain link to a page that is open leads back to it as it was left, filters and all. */
export function resumedAddress(path: Partial<Path>): string {
  const place = path.search ? undefined : placeAt(path);
  const open = place?.dialog ? undefined : findTab(place?.key);
  return createPath(open?.location ?? path);
}

export async function refreshTab(tab: Tab): Promise<void> {
  if (await mayDiscard([tab], ['仍要刷新', 'Refresh anyway'])) {
    renewTab(tab.id);
  }
}

/** The state of a dialog's history entry when the entry before it is its list's. */
export const OVER_LIST = 'overList';

/** Closes a tab's dialog without asking, and gives the browser the list's address again. */
export function closeDialog(id: number, navigate: NavigateFunction): void {
  const tab = tabWithId(id);
  dropDialog(id);
  if (!tab?.dialog || tab.key !== currentTabs().activeKey) {
    return;
  }
  if (tab.location.state === OVER_LIST) {
    void navigate(-1);
  } else {
    // Replacing keeps Back from reopening what was just closed.
    void navigate(createPath(tab.pageLocation), { replace: true });
  }
}

function nearestStaying(tab: Tab, closing: readonly Tab[]): Tab | undefined {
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
  const next = leaving && (to ?? createPath(nearestStaying(active, closing)?.location ?? {}));
  removeTabs(closing);
  if (next) {
    // Replacing keeps Back from reopening what was just closed.
    await navigate(next, { replace: true });
  }
}

/** A link to a page's tab as it was left, unless the link brings filters of its own. */
export function PageLink({
  to,
  ...props
}: ComponentProps<typeof Link> & { to: string }): ReactNode {
  // The address changes whenever the tab's filters do.
  useTabs();
  return <Link to={resumedAddress(parsePath(to))} {...props} />;
}
