// Describes the tabs and their drafts for when a session ends, and opens them again after it.
import { createPath, resolvePath } from 'react-router';
import { currentSession } from '@/authProvider/session';
import { describeWorkWith, takeWorkBack } from '@/authProvider/setAside';
import type { Values } from '@/engine/core/resource';
import { currentSettings } from '@/engine/web/browser/settings';
import { toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { keptIn, workIn } from '@/engine/web/keptWork';
import { mayOpen } from '../routes/menu';
import { placeAt } from '../routes/table';
import { addTab, changeTab, currentTabs, findTab, isUnsaved, movedTo } from './store';
import { setView, views } from './views';

interface LeftTab {
  readonly address: string;
  /** The address with its dialog, if it had one open. */
  readonly shown?: string;
  readonly subject: string;
  readonly view?: Values;
  readonly kept?: Values;
  readonly unsaved?: boolean;
}

interface LeftWork {
  readonly tabs: readonly LeftTab[];
  readonly kept?: Values;
}

/** The keys of the tabs that came back with unsaved work. */
const resumed = new Set<string | undefined>();

function describeWork(): LeftWork {
  const tabs = currentTabs().all.map((tab) => ({
    address: createPath(tab.pageLocation),
    shown: tab.dialog && createPath(tab.location),
    subject: tab.subject,
    view: views.get()[tab.id],
    kept: keptIn(tab.id),
    unsaved: isUnsaved(tab) || Object.keys(workIn(tab.id).restored).length > 0,
  }));
  return { tabs, kept: keptIn() };
}

function reopen({ address, shown = address, subject, view, kept = {}, unsaved }: LeftTab): void {
  const [pageLocation, location] = [resolvePath(address), resolvePath(shown)];
  const place = placeAt(location);
  if (!place || !mayOpen(currentSession().viewer, place.page)) {
    return;
  }
  // The page names its tab again from the server's row, so an erased name does not come back.
  addTab(place, location);
  const tab = findTab(place.key);
  if (tab && (unsaved || !tab.mounted)) {
    workIn(tab.id).restored = kept;
    setView(tab.id, view);
    const mounted = Boolean(subject) || Object.keys(kept).length > 0;
    changeTab(tab.id, () => ({ ...movedTo({ ...tab, pageLocation }, place, location), mounted }));
    if (unsaved) {
      resumed.add(tab.key);
    }
  }
}

/** A second window's draft of the same form waits for the next page load. */
function takeWork({ tabs, kept }: LeftWork): boolean {
  const clashes = ({ address, unsaved }: LeftTab): boolean =>
    unsaved === true && resumed.has(placeAt(resolvePath(address))?.key);
  if (tabs.some(clashes)) {
    return false;
  }
  tabs.forEach(reopen);
  workIn().restored = { ...kept, ...workIn().restored };
  return true;
}

/** Call it before the router reads the address. */
export function resumeWork(): void {
  takeWorkBack((work) => takeWork(work as LeftWork));
  describeWorkWith(describeWork);
  if (resumed.size === 0) {
    return;
  }
  toast(say(['已恢复上次未保存的内容', 'Your unsaved work has been restored']), 'info');
  // The login page's address may be another user's. It must not close a dialog that holds a draft,
  // nor, with no tab strip to come back by, lead away from one.
  const [first] = resumed;
  const key = currentSettings().tagsView ? placeAt(location)?.key : first;
  const tab = resumed.has(key) && findTab(key);
  if (tab) {
    history.replaceState(null, '', createPath(tab.location));
  }
}
