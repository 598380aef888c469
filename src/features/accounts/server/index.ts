import type { ServerFeature } from '@/engine/server/feature';
import { actors } from './account';
import { afterRestore } from './afterRestore';
import { accountBehaviour } from './behaviour';
import { accountDecisions, recordingHospitals } from './decisions';
import { changedFactors, spentCodes } from './factorDecisions';
import { forgetUnusedDevices } from './lockout';
import { loginLogEndpoints } from './loginLog';
import { securityEndpoints } from './security';
import { authentication, forgetExpiredSessions } from './sessions';
import { signInEndpoints } from './signIn';
import { credential, device, factor, login, session } from './tables';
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
export { DEMO_PASSWORD } from './guessable';
export { noteLogin } from './loginLog';
export { hashPassword, issueFirstPassword, storePassword } from './passwords';
export { demandPassword } from './proof';

export const accountsServer: ServerFeature = {
  authentication,
  actors,
  behaviours: { doctor: accountBehaviour, admin: accountBehaviour, hospital: recordingHospitals },
  endpoints: [...signInEndpoints, ...userEndpoints, ...securityEndpoints, ...loginLogEndpoints],
  tables: [credential, factor, device, session, login],
  decisions: [...accountDecisions, changedFactors, spentCodes],
  afterRestore,
  async sweep(db) {
    await forgetExpiredSessions(db);
    await forgetUnusedDevices(db);
  },
};
