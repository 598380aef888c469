import type { ServerFeature } from '../../../engine/server/feature';
import { accountBehaviour } from './behaviour';
import { forgetExpiredSessions } from './sessions';
import { signInEndpoints } from './signIn';
import { credential, session } from './tables';
import { userEndpoints } from './user';

export {
  accountColumn,
  editionsOf,
  findAccount,
  principalOf,
  selectAccounts,
  viewOf,
  type Account,
} from './account';
export { hashPassword, randomPassword, storePassword } from './passwords';

export const accountsServer: ServerFeature = {
  behaviours: { doctor: accountBehaviour, admin: accountBehaviour },
  endpoints: [...signInEndpoints, ...userEndpoints],
  tables: [credential, session],
  sweep: forgetExpiredSessions,
};
