import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { placeOf } from '../routes/place';
import { activeTab, isUnsaved, removeTabs, useTabs } from './store';
import { mayDiscard } from './unsavedWork';

/**
 * Takes the strip's place when tags view is off. With no tab to come back by, leaving a page is
 * closing it, so unsaved work is asked about then. Lists stay behind to keep their filters.
 */
export function SinglePage(): null {
  const { all } = useTabs();
  const blocker = useBlocker(({ nextLocation }) => {
    const tab = activeTab();
    return tab !== undefined && isUnsaved(tab) && placeOf(nextLocation)?.key !== tab.key;
  });

  useEffect(() => {
    const tab = activeTab();
    if (blocker.state === 'blocked' && tab) {
      void mayDiscard([tab], ['仍要离开', 'Leave anyway']).then((agreed) => {
        if (agreed) {
          removeTabs([tab]);
          blocker.proceed();
        } else {
          blocker.reset();
        }
      });
    }
  }, [blocker]);

  useEffect(() => {
    // The guard may have shown a tab since this render.
    const shown = activeTab()?.key;
    const left = all.filter((tab) => tab.page.hidden && tab.key !== shown && !isUnsaved(tab));
    if (left.length > 0) {
      removeTabs(left);
    }
  }, [all]);

  return null;
}
