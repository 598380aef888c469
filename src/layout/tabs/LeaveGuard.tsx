import { useEffect } from 'react';
import { useBlocker, type Location } from 'react-router';
import { placeAt } from '../routes/table';
import { activeTab, dropDialog, findTab, isUnsaved, removeTabs, useTabs, type Tab } from './store';
import { mayDiscard } from './unsavedWork';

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
