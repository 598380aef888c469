// The login page's part in visits that were locked when their user's session ran out.
import { readAnswer } from '@/dataProvider/client';
import { buildRequest } from '@/dataProvider/request';
import { CALLS, Code, type RefusalData } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import { patiently } from '@/engine/web/api/contact';
import { readStored, removeStored, writeStored } from '@/engine/web/browser/storage';
import { carryToast, toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { addressAfterLogin } from './addresses';
import { forgetScopedData } from './leave';
import { dropKeptVisits } from './offline';

/** Deletes them if their time is up, or if the account has been lost or the session revoked since. */
async function reviewLocked(): Promise<void> {
  const locked = readStored('locked');
  // `today` would bring the calendar out of the admin's script into one more.
  if (!locked || Date.now() >= Date.parse(`${locked.until}T24:00+08:00`)) {
    return dropKeptVisits();
  }
  // Not through `call`, which would take the 401 for the end of a session begun meanwhile.
  const headers = { Authorization: locked.token };
  const response = await fetch(await buildRequest('GET', CALLS.userInfo, { headers }));
  const { code, data, intercepted } = readAnswer(response, await response.text());
  const isRevoked =
    code === Code.unauthenticated && !intercepted && !(data as RefusalData | null)?.lapsed;
  if (isRevoked && readStored('locked')?.token === locked.token) {
    dropKeptVisits();
  }
}

const SIGN_IN_PATIENCE_MS = 8000;

/** Nobody would try to sign in with no network unless told that they can. */
export async function greetLocked(prune: () => Promise<void>): Promise<void> {
  const review = async (): Promise<boolean> => {
    const reached = await reviewLocked().then(
      () => true,
      () => false,
    );
    // Also with no network, since one of the visits may have run out of time.
    if (readStored('locked') && !readStored('token')) {
      prune().catch(() => undefined);
    }
    return reached;
  };
  window.addEventListener('online', () => void review());
  if (!(await patiently(review(), SIGN_IN_PATIENCE_MS)) && readStored('locked')?.sealed) {
    const text = say([
      '没有网络，仍可用上次登录的手机号和密码继续工作',
      "There is no network, but the last user's phone and password still open their visits",
    ]);
    toast(text, 'info');
  }
}

/** Puts back what the last user had stored, if the key is from their phone and password. */
export async function restoreLocked(key = ''): Promise<boolean> {
  const { unlock } = await import('@/dataProvider/seal');
  const entries = unlock(readStored('locked')?.sealed ?? '', key);
  if (!Array.isArray(entries)) {
    return false;
  }
  for (const [name, value] of entries as [string, string][]) {
    localStorage.setItem(name, value);
  }
  // Their rights may have changed meanwhile.
  forgetScopedData();
  return true;
}

/** If the server does not answer a sign-in, the password opens the session that ran out. */
export async function unlockUnanswered(attempt: Promise<unknown>, key = ''): Promise<void> {
  const answered = attempt.then(
    () => true,
    (error: unknown) => error instanceof ApiError && error.isRefusal,
  );
  if (await patiently(answered, SIGN_IN_PATIENCE_MS)) {
    // A refusal may be that of an account which has been lost.
    return attempt.then(() => undefined, reviewLocked);
  }
  if (!(await restoreLocked(key))) {
    const text = say([
      '没有网络时，只能用上次登录的手机号和密码继续工作',
      "With no network, only the last user's phone and password will do",
    ]);
    return readStored('locked')?.sealed ? toast(text, 'info') : undefined;
  }
  // Last, since other windows start again when they see it.
  writeStored('token', readStored('locked')?.token ?? '');
  removeStored('locked');
  const text = say([
    '没有网络，可继续离线工作。联网后需再次登录。',
    'No network, so you are working offline. You will sign in again when there is one.',
  ]);
  carryToast({ text, kind: 'info' });
  location.replace(addressAfterLogin());
}
