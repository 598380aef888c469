import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// "#package" is declared in package.json, so it resolves the same from `src` and from `dist`.
const ROOT = dirname(createRequire(import.meta.url).resolve('#package'));

/** A path inside the package. */
export function packagePath(path: string): string {
  return join(ROOT, path);
}

export const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as {
  version: string;
};
