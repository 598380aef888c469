import { editionOf, grantedTags, roleFromNumber, roleGroups, type RoleGroups } from '@/config';
import { call } from '@/dataProvider/client';
import type { Viewer } from '@/engine/core/permissions';
import { CALLS, type UserInfo } from '@/engine/core/wire';
import { inContact, patiently } from '@/engine/web/api/contact';
import { observable, useObserved } from '@/engine/web/browser/observable';
import { currentDeployment, currentSite, loadSite } from '@/engine/web/browser/site';
import { readStored, removeStored, writeStored } from '@/engine/web/browser/storage';
import { loadDictionaries, type Dictionaries } from './dictionaries';
import { dropKeptVisits, whenKeeping } from './offline';
import { ownWork } from './setAside';

export { signOut } from './credentials';

export interface Session {
  readonly user: UserInfo;
  readonly viewer: Viewer;
  readonly groups: RoleGroups;
  readonly dictionaries: Dictionaries;
}

const session = observable<Session | undefined>(undefined);

export const onSessionChange = session.subscribe;

function buildViewer(user: UserInfo, { viewableModelTypes }: Dictionaries): Viewer {
  const { gov, supervise, hospitalId, territory } = user;
  const role = roleFromNumber(user.role);
  const programmes = viewableModelTypes.map(({ type }) => type);
  const deployment = currentDeployment();
  const tags = grantedTags({ role, gov, supervise, programmes }, deployment.extraTags);
  return { role, tags, edition: editionOf(user), hospitalId, territory, deployment };
}

async function loadUser(): Promise<UserInfo> {
  const user = await call<UserInfo>('GET', CALLS.userInfo, { quiet: true });
  writeStored('userInfo', user);
  if (user.type === 0) {
    // Only doctors work offline, and a trace of an admin's password is not worth keeping.
    removeStored('user:unlock');
  }
  return user;
}

/** The user's permissions follow from their dictionaries. */
function open(user: UserInfo, dictionaries: Dictionaries): void {
  const viewer = buildViewer(user, dictionaries);
  writeStored('permissions', viewer.tags);
  session.set({ user, viewer, groups: roleGroups(viewer.role), dictionaries });
  // Without a token, the session has ended meanwhile.
  const keeper = readStored('token') && (readStored('user:offline') ?? readStored('locked'));
  if (keeper && keeper.userId === user.id) {
    keepSession(keeper.until);
    removeStored('locked');
  } else if (keeper) {
    dropKeptVisits();
  }
}

/** The server refuses nearly every call until such a user has done what is due. */
export function isHeldUp({ mustChangePassword, mustAddFactor }: UserInfo): boolean {
  return mustChangePassword || mustAddFactor;
}

/**
 * Loads the user and the dictionaries. For a `returning` user both are fetched at once, and the
 * dictionaries again if the role has changed. The session of a user who is held up does not
 * become ready.
 */
async function load(returning?: UserInfo): Promise<UserInfo> {
  const [user, early] = await Promise.all([
    loadUser(),
    returning && !isHeldUp(returning)
      ? loadDictionaries(roleFromNumber(returning.role)).catch(() => undefined)
      : undefined,
  ]);
  if (!isHeldUp(user)) {
    const fits = early && user.role === returning?.role;
    open(user, fits ? early : await loadDictionaries(roleFromNumber(user.role)));
  }
  return user;
}

export async function startSession(): Promise<UserInfo> {
  const returning = readStored('userInfo');
  // The session may have ended while no page was open, and its tabs are then set aside.
  await ownWork(returning);
  const user = await load(returning);
  await ownWork(user);
  return user;
}

/** How long a start waits for the server before it goes on with what the device has kept. */
export const START_PATIENCE_MS = 700;

/** The page began from what was kept, and the server has not been heard since. */
let behind = false;

/** Brings the site and the session up to date, if the page began without them. */
export async function catchUp(): Promise<void> {
  if (behind) {
    await loadSite();
    const user = await startSession();
    behind = false;
    if (isHeldUp(user) && isSessionReady()) {
      // The server would refuse every call of the page that is showing.
      location.reload();
    }
  }
}

/** As `startSession`, for a user with kept visits, who needs no server. It loads the site too. */
export async function resumeSession(): Promise<UserInfo> {
  const [user, kept] = [readStored('userInfo'), readStored('user:offline')];
  behind = true;
  const trying = catchUp();
  if (user && kept && !isHeldUp(user)) {
    // After a 401 the login page is on its way, and nothing may show meanwhile.
    await patiently(
      trying.catch((error: unknown) => readStored('token') ?? Promise.reject(error)),
      START_PATIENCE_MS,
    );
    await ownWork(readStored('userInfo'));
    if (behind && !isSessionReady()) {
      open(user, kept.dictionaries);
      inContact.set(false);
    }
  } else {
    await trying;
  }
  return readStored('userInfo') as UserInfo;
}

/** Stores what a start without the server needs, for a user who keeps a visit until that day. */
export function keepSession(day: string): void {
  const { user, dictionaries } = currentSession();
  const earlier = readStored('user:offline')?.until ?? day;
  const until = earlier > day ? earlier : day;
  writeStored('user:offline', { userId: user.id, until, dictionaries });
  writeStored('site', currentSite());
  whenKeeping();
}

export async function reloadSession(): Promise<void> {
  await load();
}

export function isSessionReady(): boolean {
  return session.get() !== undefined;
}

function ready(loaded: Session | undefined): Session {
  if (!loaded) {
    throw new Error('The session was used before it was ready.');
  }
  return loaded;
}

export function currentSession(): Session {
  return ready(session.get());
}

export function useSession(): Session {
  return ready(useObserved(session));
}
