import type { ServerFeature } from '../../../engine/server/feature';
import { warningBehaviour, warningEndpoints, warningJob } from './endpoints';
import { addMissingRules, warningRuleBehaviour } from './rules';

export const warningsServer: ServerFeature = {
  behaviours: { warning: warningBehaviour, warningRule: warningRuleBehaviour },
  endpoints: warningEndpoints,
  jobs: [warningJob],
  setUp: addMissingRules,
};
