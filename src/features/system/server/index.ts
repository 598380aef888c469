import type { ServerFeature } from '@/engine/server/feature';
import { apiEndpoints } from './api';
import { bucketEndpoints } from './bucket';
import { downloadEndpoint, downloadRoute } from './download';
import { keyEndpoints } from './recoveryKey';
import { systemEndpoints } from './status';

export { notifySuperAdmins } from './superAdmins';

export const systemServer: ServerFeature = {
  endpoints: [
    ...systemEndpoints,
    ...keyEndpoints,
    ...bucketEndpoints,
    downloadEndpoint,
    ...apiEndpoints,
  ],
  routes: [downloadRoute],
};
