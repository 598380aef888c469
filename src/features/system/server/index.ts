import type { ServerFeature } from '@/engine/server/feature';
import { systemEndpoints } from './status';

export { notifySuperAdmins } from './status';

export const systemServer: ServerFeature = {
  endpoints: systemEndpoints,
};
