import type { ServerFeature } from '../../../engine/server/feature';
import { erasureEndpoints } from './endpoints';

export const erasureServer: ServerFeature = {
  endpoints: erasureEndpoints,
};
