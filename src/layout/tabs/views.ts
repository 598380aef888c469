// Each tab's filters, sort and page. A filter may hold a child's name or number, so they stay out of
// the address, which proxies log, and out of local storage, which outlives the window.
import { memoryStore, type Store } from 'react-admin';
import type { Values } from '@/engine/core/resource';
import { observable } from '@/engine/web/browser/observable';
import { REMEMBERED } from '@/engine/web/remembered';

/** By tab id, so a tab that starts afresh has none. */
export const views = observable<Readonly<Partial<Record<number, Values>>>>({});

export function setView(tabId: number, view: Values | undefined): void {
  views.set({ ...views.get(), [tabId]: view });
}

/** react-admin's store for one tab. */
export function tabStore(tabId: number): Store {
  const store = memoryStore(views.get()[tabId]);
  return {
    ...store,
    setItem(key, value) {
      store.setItem(key, value);
      if (key.endsWith(REMEMBERED)) {
        setView(tabId, { ...views.get()[tabId], [key]: value });
      }
    },
  };
}

/** Gives the tabs what this window saved for the user, and returns the function that saves again. */
export function restoreViews(
  userId: number,
  tabs: () => readonly { readonly id: number; readonly key: string }[],
): () => void {
  const stored = `user:${userId}:views`;
  try {
    const saved = JSON.parse(sessionStorage.getItem(stored) ?? '{}') as Record<string, Values>;
    tabs().forEach(({ id, key }) => setView(id, saved[key]));
  } catch {
    // Damaged filters are dropped.
  }
  const save = (): void => {
    const byKey = tabs().map(({ id, key }) => [key, views.get()[id]]);
    sessionStorage.setItem(stored, JSON.stringify(Object.fromEntries(byKey)));
  };
  views.subscribe(save);
  return save;
}
