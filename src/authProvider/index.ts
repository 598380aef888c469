import { askAccessAgain } from '@/dataProvider/queryCache';
import { onWrite } from '@/dataProvider/rows';
import { SCREEN_RIGHTS } from '@/engine/core/paths';
import { can } from '@/engine/core/permissions';
import type { SessionProvider } from '@/engine/web/api/providers';
import { readStored } from '@/engine/web/browser/storage';
import { resources } from '@/resources';
import { endSession, signIn } from './credentials';
import { DICTIONARY_SOURCES } from './dictionaries';
import { currentSession, onSessionChange, reloadSession } from './session';

/** react-admin's names for the manifest's actions. */
const ACTIONS = new Map(Object.entries(SCREEN_RIGHTS));

onWrite((resource) => {
  if (DICTIONARY_SOURCES.includes(resource)) {
    // The write itself is done. If this fails, the old dictionaries serve until the next page load.
    reloadSession().catch(() => undefined);
  }
});

onSessionChange(askAccessAgain);

export const authProvider: SessionProvider = {
  session: { get: currentSession, subscribe: onSessionChange },

  login: signIn,

  // Leaving is a page load, which react-admin must not race with a redirect of its own.
  logout: () => endSession().then(() => false),

  async checkAuth() {
    if (!readStored('token')) {
      throw new Error('ra.auth.auth_check_error');
    }
  },

  // 401 and 498 are acted on in `watchSession`, which also sees the calls made outside react-admin.
  checkError: () => Promise.resolve(),

  async getIdentity() {
    const { id, name, avatar } = currentSession().user;
    return { id, fullName: name, avatar: avatar ?? undefined };
  },

  getPermissions: async () => currentSession().viewer.tags,

  async canAccess({ action, resource }) {
    const manifest = resources.all.find(({ name }) => name === resource);
    return (
      manifest !== undefined &&
      can(currentSession().viewer, ACTIONS.get(action) ?? action, manifest)
    );
  },
};
