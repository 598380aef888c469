import { settingOr } from '../../../engine/server/database/settings';
import type { ServerFeature } from '../../../engine/server/feature';
import { linkLateVisits } from '../../visits/server/lateLinks';
import { statisticsEndpoints } from './endpoints';
import { tally } from './tables';
import { recount, TALLY_VERSION } from './tally';

export { PLACES, REGION } from './filter';
export { countsByQuota } from './progress';
export { countsByModel, hasAny, NO_COUNTS } from './filter';

export const statisticsServer: ServerFeature = {
  endpoints: statisticsEndpoints,
  tables: [tally],
  // For cases that were stored before the tally, or before its present definitions.
  setUp: (system) =>
    settingOr(system.db, `tally ${TALLY_VERSION}`, async () => {
      await linkLateVisits(system);
      await recount(system.db);
      return 'counted';
    }),
};
