import type { ServerFeature } from '@/engine/server/feature';
import { campusBehaviour, hospitalBehaviour } from './hospitals';
import { organisationEndpoints } from './selectors';

export const organisationServer: ServerFeature = {
  behaviours: { hospital: hospitalBehaviour, campus: campusBehaviour },
  endpoints: organisationEndpoints,
};
