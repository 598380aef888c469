import type { ServerFeature } from '../../../engine/server/feature';
import { systemEndpoints } from './endpoints';

export const systemServer: ServerFeature = {
  endpoints: systemEndpoints,
};
