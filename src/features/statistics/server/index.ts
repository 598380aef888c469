export { PLACES, REGION } from './filter';
export { countsByQuota } from './progress';
export { countsByModel, hasAny, NO_COUNTS } from './sums';
