// What can happen to a session from outside the page.
import { takeOverRefusals } from '@/dataProvider/client';
import { Code } from '@/engine/core/wire';
import { watchActivity } from '@/engine/web/browser/activity';
import { readStored } from '@/engine/web/browser/storage';
import { confirm } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import {
  forgetScopedData,
  leaveSession,
  restartPage,
  skipUnloadQuestionsWhenLeaving,
} from './leave';
import { dropKeptVisits, keepsVisits, whenKeeping } from './offline';
import { isSessionReady, reloadSession } from './session';
import { sweepParcels } from './setAside';

let offering = false;

/** Asks once, though every call in flight is refused. A page still starting needs no reload. */
async function offerReload(): Promise<void> {
  if (offering || !isSessionReady()) {
    return;
  }
  offering = true;
  forgetScopedData();
  // If this fails, the server goes on refusing calls and the offer comes again.
  await reloadSession().catch(() => undefined);
  const now = await confirm({
    message: say([
      '权限已被更改, 页面将被刷新?',
      'Your permissions have changed. Reload the page?',
    ]),
    ok: say(['立即刷新', 'Reload now']),
    cancel: say(['稍后手动刷新', 'Refresh later by hand']),
  });
  offering = false;
  if (now) {
    location.reload();
  }
}

function followOtherWindows(): void {
  const token = readStored('token');
  const check = (): void => {
    if (readStored('token') !== token) {
      restartPage();
    }
  };
  // Any other key would restart the window that has just signed in, and lose where it was going.
  window.addEventListener('storage', ({ key }) => (key === 'token' || key === null) && check());
  // The back button can revive a page, rows and all, that slept through a change of user.
  window.addEventListener('pageshow', check);
}

/** `pruneLocked` takes erased children and lost models out of visits that are locked. */
export function watchSession(pruneLocked: () => Promise<void>): void {
  takeOverRefusals(Code.unauthenticated, ({ message, body, intercepted }) => {
    // A school's Wi-Fi may answer so until it is signed in to.
    if (!(intercepted && keepsVisits())) {
      leaveSession({ text: message, kind: 'warning' }, body.lapsed);
    }
  });
  takeOverRefusals(Code.permissionsChanged, () => void offerReload());
  followOtherWindows();
  window.addEventListener('storage', () => whenKeeping());
  sweepParcels();
  if (!readStored('token') && readStored('locked')) {
    import('./locked').then(({ greetLocked }) => greetLocked(pruneLocked)).catch(() => undefined);
  } else if (!readStored('token')) {
    // The last page may have been closed before it had deleted them.
    dropKeptVisits();
  }
  watchActivity();
  skipUnloadQuestionsWhenLeaving();
}
