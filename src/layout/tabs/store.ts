// The open tabs. The router's location says which is active; this remembers all the others.
import type { RouterLocation } from 'react-admin';
import { createPath, resolvePath } from 'react-router';
import { currentSession } from '@/authProvider/session';
import { inLanguage, type Language } from '@/config';
import { observable, useObserved } from '@/engine/web/browser/observable';
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { mayOpen } from '../routes/menu';
import { pages, placeAt, type Place } from '../routes/table';
import { restoreViews, views } from './views';

export interface Tab extends Place {
  /** A refreshed or reopened tab has a new id, so the page it held before cannot act on it. */
  readonly id: number;
  readonly location: RouterLocation;
  /** The same, except under a dialog, where it stays the list's. */
  readonly pageLocation: RouterLocation;
  /** The name of the row it shows, if it shows one. */
  readonly subject: string;
  /** A restored tab loads nothing until it is first shown. */
  readonly mounted: boolean;
  /** How many forms in it hold unsaved work. */
  readonly holds: number;
}

interface Tabs {
  readonly all: readonly Tab[];
  readonly activeKey?: string;
}

const state = observable<Tabs>({ all: [] });
/** What is on show. It follows at once, except as `holdTab` says. */
const drawn = observable(state.get());
let lastId = 0;

export const currentTabs = state.get;

export function useTabs(): Tabs {
  return useObserved(drawn);
}

function change(patch: Partial<Tabs>): void {
  state.set({ ...state.get(), ...patch });
  draw();
}

function draw(): void {
  drawn.set(state.get());
}

export function findTab(key: string | undefined): Tab | undefined {
  return currentTabs().all.find((tab) => tab.key === key);
}

export function tabWithId(id: number): Tab | undefined {
  return currentTabs().all.find((tab) => tab.id === id);
}

export function activeTab(): Tab | undefined {
  return findTab(currentTabs().activeKey);
}

export function isUnsaved({ holds }: Tab): boolean {
  return holds > 0;
}

function patched(id: number, patch: (tab: Tab) => Partial<Tab>): Tab[] {
  return currentTabs().all.map((tab) => (tab.id === id ? { ...tab, ...patch(tab) } : tab));
}

export function changeTab(id: number, patch: (tab: Tab) => Partial<Tab>): void {
  change({ all: patched(id, patch) });
}

/** Marks unsaved work until the returned function is called. The mark goes a paint later than the work. */
export function holdTab(id: number): () => void {
  changeTab(id, ({ holds }) => ({ holds: holds + 1 }));
  return () => {
    state.set({ ...state.get(), all: patched(id, ({ holds }) => ({ holds: holds - 1 })) });
    // What follows a save, such as the next child, does not wait for the strip and the menu.
    requestAnimationFrame(() => setTimeout(draw));
  };
}

/** Adds a tab in the background, unless the place has one already. */
export function addTab(place: Place, location: RouterLocation, subject = ''): void {
  if (!findTab(place.key)) {
    const pageLocation = place.dialog ? resolvePath(place.page.path) : location;
    const fresh = { id: ++lastId, mounted: false, holds: 0 };
    const tab = { ...place, ...fresh, location, pageLocation, subject };
    change({ all: [...currentTabs().all, tab] });
  }
}

/** The tab at another of its addresses. */
export function movedTo(tab: Tab, { dialog }: Place, location: RouterLocation): Tab {
  return { ...tab, dialog, location, pageLocation: dialog ? tab.pageLocation : location };
}

export function dropDialog(id: number): void {
  changeTab(id, ({ pageLocation }) => ({ dialog: undefined, location: pageLocation }));
}

/** Follows the router: the place's tab, old or new, becomes the active one. */
export function showTab(place: Place, location: RouterLocation): void {
  const shown = activeTab()?.location;
  if (shown && shown.key === location.key && createPath(shown) === createPath(location)) {
    return;
  }
  addTab(place, location);
  change({
    all: currentTabs().all.map((tab) =>
      tab.key === place.key ? { ...movedTo(tab, place, location), mounted: true } : tab,
    ),
    activeKey: place.key,
  });
}

export function hideTabs(): void {
  change({ activeKey: undefined });
}

/** Starts the tab's page afresh. */
export function renewTab(id: number): void {
  changeTab(id, () => ({ id: ++lastId, holds: 0 }));
}

function forgetHere(names: readonly string[], sparedId?: number): void {
  const { all, activeKey } = currentTabs();
  // A filter may hold any part of a name or number, also in a tab that stays.
  views.set({});
  change({
    all: all.map((tab) => ({
      ...tab,
      subject: names.some((name) => tab.subject.includes(name)) ? '' : tab.subject,
      ...(tab.id !== sparedId &&
        !isUnsaved(tab) && { id: ++lastId, mounted: tab.key === activeKey }),
    })),
  });
}

/** Each window saves its own list of tabs, and would write a forgotten title again. */
let otherWindows: BroadcastChannel | undefined;

export function forgetInTabs(names: readonly string[], sparedId?: number): void {
  forgetHere(names, sparedId);
  otherWindows?.postMessage(names);
}

export function removeTabs(removed: readonly Tab[]): void {
  change({ all: currentTabs().all.filter((tab) => !removed.some(({ id }) => id === tab.id)) });
}

/** A tab's title among the open tabs. Rows that share a name are numbered. */
export function tabTitle(tab: Tab, all: readonly Tab[], language: Language): string {
  const title = [inLanguage(tab.page.label, language), tab.subject].filter(Boolean).join(' · ');
  const rank = all
    .filter(({ page, subject }) => page === tab.page && subject === tab.subject)
    .findIndex(({ id }) => id === tab.id);
  return rank > 0 ? `${title} (${rank + 1})` : title;
}

/** The list of tabs outlives a reload. What was typed in them does not. */
interface SavedTab {
  readonly address: string;
  readonly subject: string;
}

function isSavedTab(value: unknown): value is SavedTab {
  const { address, subject } = Object(value) as Record<string, unknown>;
  return typeof address === 'string' && typeof subject === 'string';
}

/** Opens the pinned tabs and the saved ones that are still permitted, and saves every change. */
export function restoreTabs(): void {
  const { user, viewer } = currentSession();
  // With the id in the key, a window left open by the last user cannot feed this one's list.
  const key = `user:${user.id}:tabs` as const;
  const pinned: SavedTab[] = pages
    .filter((page) => page.pinned)
    .map(({ path }) => ({ address: path, subject: '' }));
  const saved = [readStored(key)].flat().filter(isSavedTab);
  for (const { address, subject } of [...pinned, ...saved]) {
    const location = resolvePath(address);
    const place = placeAt(location);
    if (place && mayOpen(viewer, place.page)) {
      addTab(place, location, subject);
    }
  }
  state.subscribe(restoreViews(user.id, () => currentTabs().all));
  otherWindows = new BroadcastChannel(key);
  otherWindows.addEventListener('message', ({ data }: MessageEvent<string[]>) => forgetHere(data));
  state.subscribe(() => {
    const tabs = currentTabs().all.map(({ pageLocation, subject }): SavedTab => ({
      address: createPath(pageLocation),
      subject,
    }));
    writeStored(key, tabs);
  });
}
