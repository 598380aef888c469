import { groupsOf, roleOf, type RoleGroups } from '../access/roles';
import { tagsOf } from '../access/tags';
import type { Viewer } from '../access/viewer';
import { observable, useObserved } from '../browser/observable';
import { currentDeployment } from '../browser/site';
import { writeStored } from '../browser/storage';
import { editionOf } from '../config/deployment';
import { call } from '../dataProvider/client';
import { CALLS, type UserInfo } from '../protocol/calls';
import { loadDictionaries, type Dictionaries } from './dictionaries';

export { signOut } from './credentials';

export interface Session {
  readonly user: UserInfo;
  readonly viewer: Viewer;
  readonly groups: RoleGroups;
  readonly dictionaries: Dictionaries;
}

const session = observable<Session | undefined>(undefined);

function viewerOf(user: UserInfo, { viewableModelTypes }: Dictionaries): Viewer {
  const { gov, supervise, hospitalId, territory } = user;
  const role = roleOf(user.role);
  const programmes = viewableModelTypes.map(({ type }) => type);
  const { extraTags, separateSupervision } = currentDeployment();
  const tags = tagsOf({ role, gov, supervise, programmes }, extraTags);
  return { role, tags, edition: editionOf(user), hospitalId, territory, separateSupervision };
}

export async function loadUser(): Promise<UserInfo> {
  const user = await call<UserInfo>('GET', CALLS.userInfo, { quiet: true });
  writeStored('userInfo', user);
  return user;
}

/** Fetches the user's dictionaries, from which their permissions follow. */
export async function openSession(user: UserInfo): Promise<void> {
  const dictionaries = await loadDictionaries(roleOf(user.role));
  const viewer = viewerOf(user, dictionaries);
  writeStored('permissions', viewer.tags);
  session.set({ user, viewer, groups: groupsOf(viewer.role), dictionaries });
}

/** With a one-time password the server answers nothing else, so the session does not become ready. */
export async function reloadSession(): Promise<void> {
  const user = await loadUser();
  if (!user.mustChangePassword) {
    await openSession(user);
  }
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
