// A session ends with a page load, so that nothing in memory outlives its user.
import { forgetUser } from '../browser/storage';
import { carryToast, toast, type Toast } from '../feedback/toast';
import { LOGIN_PATH, loginAddress } from './addresses';

let leaving = false;

/** Without its session the page can save nothing, so it may not hold the user with a question. */
function skipUnloadQuestions(): void {
  window.addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true);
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
  skipUnloadQuestions();
  location.replace(loginAddress());
}

/** Starts again as whoever is signed in now. */
export function restartPage(): void {
  leaving = true;
  skipUnloadQuestions();
  location.reload();
}
