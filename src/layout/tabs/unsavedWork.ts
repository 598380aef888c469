import { useEffect } from 'react';
import { useBlocker, type Location } from 'react-router';
import type { Label } from '@/config';
import { currentSettings } from '@/engine/web/browser/settings';
import { confirm } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { placeAt } from '../routes/table';
import {
  activeTab,
  currentTabs,
  dropDialog,
  findTab,
  isUnsaved,
  removeTabs,
  tabTitle,
  useTabs,
  type Tab,
} from './store';

const RELOAD_DELAY_MS = 1000;

/** Names the unsaved work among these tabs, if there is any. */
function unsavedWarning(tabs: readonly Tab[]): string | undefined {
  const { all } = currentTabs();
  const titles = all
    .filter((tab) => isUnsaved(tab) && tabs.some(({ id }) => id === tab.id))
    .map((tab) => tabTitle(tab, all, currentSettings().language));
  if (titles.length === 0) {
    return undefined;
  }
  return say([
    `「${titles.join('」「')}」有未保存的内容，继续操作将丢失这些内容。`,
    `Unsaved changes in “${titles.join('”, “')}” will be lost if you go on.`,
  ]);
}

/** True if the tabs hold no unsaved work, or the user agrees to lose it by pressing `ok`. */
export async function mayDiscard(tabs: readonly Tab[], ok: Label): Promise<boolean> {
  const message = unsavedWarning(tabs);
  return (
    !message ||
    confirm({
      title: say(['内容尚未保存', 'Unsaved changes']),
      message,
      ok: say(ok),
      danger: true,
    })
  );
}

export function hasUnsavedWork(): boolean {
  return currentTabs().all.some(isUnsaved);
}

function warnOfUnsavedWork(event: BeforeUnloadEvent): void {
  if (hasUnsavedWork()) {
    event.preventDefault();
  }
}

export function useReloadWarning(): void {
  useEffect(() => {
    addEventListener('beforeunload', warnOfUnsavedWork);
    return () => removeEventListener('beforeunload', warnOfUnsavedWork);
  }, []);
}

/** Makes a change that needs a reload, and reloads, unless the user keeps their unsaved work. */
export async function reloadAfter(change: () => void): Promise<void> {
  if (await mayDiscard(currentTabs().all, ['仍要继续', 'Go on anyway'])) {
    change();
    removeEventListener('beforeunload', warnOfUnsavedWork);
    setTimeout(() => location.reload(), RELOAD_DELAY_MS);
  }
}

/** The tab whose dialog holds unsaved work and would close on going to `next`, as on Back. */
function tabLosingDialog(next: Location): Tab[] {
  const tab = findTab(placeAt(next)?.key);
  return tab?.dialog && isUnsaved(tab) && tab.location.pathname !== next.pathname ? [tab] : [];
}

/** The active tab, if it holds unsaved work and `next` lies outside it. */
function tabLeftUnsaved(next: Location): Tab[] {
  const tab = activeTab();
  return tab && isUnsaved(tab) && placeAt(next)?.key !== tab.key ? [tab] : [];
}

/**
 * Asks before a navigation loses unsaved work. With the tab strip off (`singlePage`) there is no tab
 * to come back by, so leaving a form closes it. Lists stay behind to keep their filters.
 */
export function LeaveGuard({ singlePage }: { readonly singlePage: boolean }): null {
  const { all } = useTabs();
  const blocker = useBlocker(
    ({ nextLocation: next }) =>
      tabLosingDialog(next).length > 0 || (singlePage && tabLeftUnsaved(next).length > 0),
  );

  useEffect(() => {
    if (blocker.state !== 'blocked') {
      return;
    }
    const losingDialog = tabLosingDialog(blocker.location);
    const closing = singlePage ? tabLeftUnsaved(blocker.location) : [];
    void mayDiscard([...losingDialog, ...closing], ['仍要离开', 'Leave anyway']).then((agreed) => {
      if (agreed) {
        losingDialog.forEach(({ id }) => dropDialog(id));
        removeTabs(closing);
        blocker.proceed();
      } else {
        blocker.reset();
      }
    });
  }, [blocker, singlePage]);

  useEffect(() => {
    // The route guard may have shown a tab since this render.
    const shown = activeTab()?.key;
    const left = all.filter((tab) => tab.page.hidden && tab.key !== shown && !isUnsaved(tab));
    if (singlePage && left.length > 0) {
      removeTabs(left);
    }
  }, [all, singlePage]);

  return null;
}
