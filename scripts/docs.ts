// Rewrites the doc that is generated from the manifests.
import { writeFileSync } from 'node:fs';
import { reviewAsMarkdown } from '../src/engine/core/review/text';
import { resources } from '../src/resources';

writeFileSync(
  new URL('../docs/reference/resources.md', import.meta.url),
  reviewAsMarkdown(resources.all, resources),
);
console.log('Wrote docs/reference/resources.md');
