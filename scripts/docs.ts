// Rewrites the doc that is generated from the manifests.
import { writeFileSync } from 'node:fs';
import { resources } from '../src/resources';
import { reviewAsMarkdown } from '../src/review/text';

writeFileSync(new URL('../docs/resources.md', import.meta.url), reviewAsMarkdown(resources.all));
console.log('Wrote docs/resources.md');
