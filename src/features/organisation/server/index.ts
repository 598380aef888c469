import type { ServerFeature } from '../../../engine/server/feature';
import { campusBehaviour, hospitalBehaviour } from './behaviour';
import { organisationEndpoints } from './endpoints';

export const organisationServer: ServerFeature = {
  behaviours: { hospital: hospitalBehaviour, campus: campusBehaviour },
  endpoints: organisationEndpoints,
};
