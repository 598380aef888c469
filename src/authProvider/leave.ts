// A session ends with a page load, so that nothing in memory outlives its user.
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { carryToast, toast, type Toast } from '@/engine/web/feedback';
import { LOGIN_PATH, loginAddress } from './addresses';
import { dropKeptVisits } from './offline';
import { claimWork, lockWith, setWorkAside } from './setAside';

/** The stored hospital tree and its time, which are cut to what the user may see. */
const SCOPED_KEYS = ['departmentTree', 'cts'];
const USER_KEYS = ['token', 'userInfo', 'defaultRoute', 'permissions', 'databases', ...SCOPED_KEYS];

export function forgetScopedData(): void {
  SCOPED_KEYS.forEach((key) => localStorage.removeItem(key));
}

/** What only this window holds, and no other can remove for it. */
function forgetInWindow(): void {
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith('user:'))
    .forEach((key) => sessionStorage.removeItem(key));
}

function userKeys(): string[] {
  return Object.keys(localStorage).filter(
    (key) => USER_KEYS.includes(key) || key.startsWith('user:'),
  );
}

/** Removes all that belongs to the user. Layout and column settings belong to the computer. */
export function forgetUser(): void {
  readStored('databases')?.forEach((name) => indexedDB.deleteDatabase(name));
  userKeys().forEach((key) => localStorage.removeItem(key));
  forgetInWindow();
}

/** Kept visits go with the session, unless it only ran out of time. They then wait for their user. */
function settleKeptVisits(lapsed: boolean): void {
  const [token, keeper] = [readStored('token'), readStored('user:offline')];
  // Without a token, another window has settled them.
  if (token && keeper && lapsed) {
    const { userId, until } = keeper;
    const entries = userKeys().flatMap((key) =>
      key === 'token' ? [] : [[key, localStorage.getItem(key)]],
    );
    const sealed = lockWith(readStored('user:unlock'), entries);
    try {
      writeStored('locked', { userId, until, token, sealed });
    } catch {
      dropKeptVisits();
    }
  } else if (token && !lapsed) {
    dropKeptVisits();
  }
}

let leaving = false;

/**
 * Unsaved work is set aside when the session goes, so the question about it is skipped. Call
 * this before any page renders: Chromium runs the window's listeners in the order they were added.
 */
export function skipUnloadQuestionsWhenLeaving(): void {
  window.addEventListener('beforeunload', (event) => {
    if (leaving) {
      event.stopImmediatePropagation();
    }
  });
}

/** Forgets the user and goes to the login page, which shows `farewell`. The first reason wins. */
export function leaveSession(farewell?: Toast, lapsed = false): void {
  if (leaving) {
    return;
  }
  setWorkAside();
  settleKeptVisits(lapsed);
  forgetUser();
  if (farewell && location.pathname === LOGIN_PATH) {
    toast(farewell.text, farewell.kind);
    return;
  }
  leaving = true;
  if (farewell) {
    carryToast(farewell);
  }
  location.replace(loginAddress());
}

/** Starts again as whoever is signed in now. */
export function restartPage(): void {
  leaving = true;
  setWorkAside();
  claimWork();
  forgetInWindow();
  location.reload();
}
