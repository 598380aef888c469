import type { ServerFeature } from '../../../engine/server/feature';
import { systemEndpoints } from './endpoints';

export { notifySuperAdmins } from './health';

export const systemServer: ServerFeature = {
  endpoints: systemEndpoints,
};
