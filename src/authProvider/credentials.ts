import { call } from '@/dataProvider/client';
import { normalisePhone } from '@/engine/core/credentials';
import { CALLS, DEVICE_HEADER } from '@/engine/core/wire';
import { newRequestId } from '@/engine/web/api/ApiError';
import { isWorkingOffline } from '@/engine/web/api/contact';
import { currentDeployment } from '@/engine/web/browser/site';
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { confirm, toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { addressAfterLogin } from './addresses';
import { forgetUser, leaveSession } from './leave';
import { dropKeptVisits, unlockKey } from './offline';
import { abandonWork } from './setAside';

const LOGOUT_PATIENCE_MS = 5000;

export interface Credentials {
  readonly phone: string;
  readonly password: string;
  /** The second factor's, once the server has asked for it. */
  readonly code?: string;
}

/** Signs in and loads the page that the user came for. */
export async function signIn({ phone, password, code }: Credentials): Promise<void> {
  const device = readStored('device') ?? newRequestId();
  const deriving = unlockKey(device, normalisePhone(phone), password).catch(() => undefined);
  const attempt = call<string>('POST', CALLS.login, {
    headers: { [DEVICE_HEADER]: device },
    body: {
      phone: normalisePhone(phone),
      password,
      code: code || undefined,
      unionid: new URLSearchParams(location.search).get('unionid') ?? undefined,
      province: currentDeployment().province,
    },
  });
  const locked = readStored('locked') && import('./locked');
  if (locked) {
    Promise.all([locked, deriving])
      .then(([{ unlockUnanswered }, key]) => unlockUnanswered(attempt, key))
      .catch(() => undefined);
  }
  const [token, key] = await Promise.all([attempt, deriving]);
  forgetUser();
  // The signal may not last until the next page has loaded the session.
  await locked?.then(({ restoreLocked }) => restoreLocked(key)).catch(() => undefined);
  if (key) {
    writeStored('user:unlock', key);
  }
  writeStored('device', device);
  writeStored('token', token);
  location.replace(addressAfterLogin());
}

/** Revokes the session and leaves it. A server that does not answer keeps nobody signed in. */
export async function endSession(): Promise<void> {
  abandonWork();
  const signal = AbortSignal.timeout(LOGOUT_PATIENCE_MS);
  await call('POST', CALLS.logout, { signal, quiet: true }).catch(() => undefined);
  // If the session turns out to have lapsed, that call has locked them.
  dropKeptVisits();
  leaveSession({ text: say(['已退出登录', 'Signed out']), kind: 'success' });
}

/** Asks first. This is the only question, so it also warns of any unsaved work. */
export async function signOut({ unsavedWork = false } = {}): Promise<void> {
  const message = unsavedWork
    ? say([
        '有修改尚未保存，退出后将丢失。确定退出登录吗？',
        'Unsaved changes will be lost. Sign out?',
      ])
    : say(['确定退出登录吗？', 'Sign out?']);
  const stranded = isWorkingOffline();
  const caution = say([
    '本机保存的名单将被删除，联网后才能再登录。',
    'The kept visits will go, and signing in needs the network. ',
  ]);
  const danger = unsavedWork || stranded;
  if (await confirm({ message: (stranded ? caution : '') + message, danger })) {
    await endSession();
  } else {
    toast(say(['取消操作', 'Cancelled']), 'info');
  }
}

/** The server ends the account's sessions, so success leads to the login page. */
export async function changePassword(oldPassword: string, newPassword: string): Promise<void> {
  await call('PUT', CALLS.changePassword, { body: { oldPassword, newPassword } });
  leaveSession({ text: say(['密码修改成功', 'Password changed']), kind: 'success' });
}
