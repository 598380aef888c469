export { countsByQuota } from './progress';
export { countsByModel, NO_COUNTS } from './sums';
