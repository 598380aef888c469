import type { ServerFeature } from '@/engine/server/feature';
import { actors } from './account';
import { afterRestore } from './afterRestore';
import { accountBehaviour } from './behaviour';
import { accountDecisions, recordingHospitals } from './decisions';
import { loginLogEndpoints } from './loginLog';
import { authentication, forgetExpiredSessions } from './sessions';
import { signInEndpoints } from './signIn';
import { credential, login, session } from './tables';
import { userEndpoints } from './user';

export {
  accountColumn,
  activeSuperAdminIds,
  findAccount,
  obstacleTo,
  userPrincipal,
  accountResource,
  type Account,
} from './account';
export { noteLogin } from './loginLog';
export { hashPassword, randomPassword, storePassword } from './passwords';
export { demandPassword } from './proof';

export const accountsServer: ServerFeature = {
  authentication,
  actors,
  behaviours: { doctor: accountBehaviour, admin: accountBehaviour, hospital: recordingHospitals },
  decisions: [...accountDecisions],
  afterRestore,
  endpoints: [...signInEndpoints, ...userEndpoints, ...loginLogEndpoints],
  tables: [credential, session, login],
  sweep: forgetExpiredSessions,
};
