import type { ServerFeature } from '@/engine/server/feature';
import { campusBehaviour, hospitalBehaviour } from './hospitals';
import { addShippedRegions, readRegions, regionBehaviour } from './regions';
import { organisationEndpoints } from './selectors';

export { areaMerges, areaNames } from './selectors';

export const organisationServer: ServerFeature = {
  behaviours: { hospital: hospitalBehaviour, campus: campusBehaviour, region: regionBehaviour },
  endpoints: organisationEndpoints,
  regions: readRegions,
  setUp: addShippedRegions,
};
