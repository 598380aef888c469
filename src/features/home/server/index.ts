import type { ServerFeature } from '../../../engine/server/feature';
import { homeEndpoint } from './endpoints';

export const homeServer: ServerFeature = {
  endpoints: [homeEndpoint],
};
