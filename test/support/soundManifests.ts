import { withManifests } from '../../scripts/command';

/** Every suite's first set-up: a manifest's mistake is told once, and not by each test. */
export default () => withManifests();
