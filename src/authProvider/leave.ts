// A session ends with a page load, so that nothing in memory outlives its user.
import { forgetUser } from '../engine/web/browser/storage';
import { carryToast, toast, type Toast } from '../engine/web/feedback/toast';
import { LOGIN_PATH, loginAddress } from './addresses';

let leaving = false;

/**
 * Without its session a page can save nothing, so it may not hold the user with a question. Call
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
export function leaveSession(farewell?: Toast): void {
  if (leaving) {
    return;
  }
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
  location.reload();
}
