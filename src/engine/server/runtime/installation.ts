// The installed package, and the errors that its operator can put right.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Something the operator can put right. The command line prints it without a stack trace. */
export class OperatorError extends Error {}

// "#package" is declared in package.json, so it resolves the same from `src` and from `dist`.
const require = createRequire(import.meta.url);
const ROOT = dirname(require.resolve('#package'));

/** A path inside the package. */
export function packagePath(path: string): string {
  return join(ROOT, path);
}

export const { version } = require('#package') as { version: string };
