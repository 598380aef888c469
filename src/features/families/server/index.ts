import type { ServerFeature } from '../../../engine/server/feature';
import { reportEndpoints } from './endpoints';
import { reportLink } from './tables';

export const familiesServer: ServerFeature = {
  endpoints: reportEndpoints,
  tables: [reportLink],
};
