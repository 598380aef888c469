import { useEffect } from 'react';
import type { Label } from '../../config/label';
import { currentSettings } from '../../engine/web/browser/settings';
import { confirm } from '../../engine/web/feedback';
import { say } from '../../engine/web/i18n/say';
import { currentTabs, isUnsaved, type Tab } from './store';
import { titleOf } from './titles';

const RELOAD_DELAY_MS = 1000;

/** Names the unsaved work among these tabs, if there is any. */
export function unsavedWarning(tabs: readonly Tab[] = currentTabs().all): string | undefined {
  const { all } = currentTabs();
  const titles = all
    .filter((tab) => isUnsaved(tab) && tabs.some(({ id }) => id === tab.id))
    .map((tab) => titleOf(tab, all, currentSettings().language));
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
