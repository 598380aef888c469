import type { ServerFeature } from '../../../engine/server/feature';
import { supervisionBehaviour } from './workflow';
import { supervisionEndpoints } from './endpoints';
import { supervisionSample } from './tables';

export const supervisionServer: ServerFeature = {
  behaviours: { supervision: supervisionBehaviour },
  endpoints: supervisionEndpoints,
  tables: [supervisionSample],
};
