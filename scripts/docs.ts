// npm run docs: rewrites what is generated from the manifests and the calls' declarations.
import { writeFileSync } from 'node:fs';
import { withManifests } from './command';

await withManifests(async (resources) => {
  (await import('./reviewersDoc')).writeDoc(resources);
  const { SHAPES_FILE, shapesAsJson } = await import('./shapes');
  writeFileSync(SHAPES_FILE, shapesAsJson(resources.all));
});
