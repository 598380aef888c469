// The tab list outlives a reload. What was typed in the tabs does not.
import { createPath, resolvePath } from 'react-router';
import { currentSession } from '../../authProvider/session';
import { readStored, writeStored } from '../../engine/web/browser/storage';
import { mayOpen } from '../routes/guard';
import { pages, placeAt } from '../routes/table';
import { addTab, currentTabs, onTabsChange } from './store';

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
  onTabsChange(() => {
    const tabs = currentTabs().all.map(({ pageLocation, subject }): SavedTab => ({
      address: createPath(pageLocation),
      subject,
    }));
    writeStored(key, tabs);
  });
}
