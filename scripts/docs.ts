// Rewrites what is generated from the manifests and the calls' declarations.
import { writeFileSync } from 'node:fs';
import { reviewAsMarkdown } from '../src/engine/core/review/text';
import { resources } from '../src/resources';
import { shippedCalls } from '../src/server/commands/resources';
import { SHAPES_FILE, shapesAsJson } from './shapes';

writeFileSync(
  new URL('../docs/reference/resources.md', import.meta.url),
  reviewAsMarkdown(resources.all, resources, shippedCalls),
);
console.log('Wrote docs/reference/resources.md');
writeFileSync(SHAPES_FILE, shapesAsJson(resources.all));
