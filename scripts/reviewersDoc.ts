// The doc that is generated from the manifests.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Catalogue } from '../src/engine/core/resource';
import { reviewAsMarkdown } from '../src/engine/core/review/text';
import { packagePath } from '../src/engine/server/runtime/installation';
import { shippedCalls } from '../src/server/commands/resources';

const DOC = 'docs/reference/resources.md';
const FILE = packagePath(DOC);

export function isDocCurrent(resources: Catalogue): boolean {
  const text = reviewAsMarkdown(resources.all, resources, shippedCalls);
  return existsSync(FILE) && readFileSync(FILE, 'utf8') === text;
}

export function writeDoc(resources: Catalogue): void {
  mkdirSync(dirname(FILE), { recursive: true });
  writeFileSync(FILE, reviewAsMarkdown(resources.all, resources, shippedCalls));
  console.log(`Wrote ${DOC}`);
}
