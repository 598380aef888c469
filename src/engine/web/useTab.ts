// What a page may know of, and do to, the tab that holds it.
import { createContext, useContext, useLayoutEffect } from 'react';

export interface CloseOptions {
  /** Where to go, in place of the neighbouring tab. A hidden tab closes and goes nowhere. */
  readonly to?: string;
  /** Skips the question about unsaved work. */
  readonly force?: boolean;
}

export interface TabHandle {
  /** New whenever the tab's page starts afresh. */
  readonly id: number;
  readonly active: boolean;
  /** The same for every tab of one route, so preferences can be stored under it. */
  readonly routeName: string;
  readonly close: (options?: CloseOptions) => void;
  /** Closes, without asking, the dialog that the address has opened over the tab's list. */
  readonly closeDialog: () => void;
  /** Marks the tab as holding unsaved work until the returned function is called. */
  readonly holdWork: () => () => void;
  /** Says which row the tab shows, after the route's own label. */
  readonly setSubject: (subject: string) => void;
  /**
   * Takes the names out of the titles of all tabs, in every window, and starts their pages afresh,
   * except those with unsaved work. With `sparingSelf` this page stays too.
   */
  readonly forget: (names: readonly string[], sparingSelf?: boolean) => void;
}

export const TabContext = createContext<TabHandle | null>(null);

export function useTab(): TabHandle {
  const tab = useContext(TabContext);
  if (!tab) {
    throw new Error('useTab works only in a page that is shown in a tab.');
  }
  return tab;
}

/** While `dirty`, closing or refreshing this tab, reloading and logging out all ask first. */
export function useUnsavedWork(dirty: boolean): void {
  const { holdWork } = useTab();
  useLayoutEffect(() => (dirty ? holdWork() : undefined), [dirty, holdWork]);
}
