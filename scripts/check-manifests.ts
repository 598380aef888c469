// Stops a build whose manifests have a mistake.
import { withManifests } from './command';

await withManifests();
