import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { OperatorError } from '../../operatorError';

/** A lock that has not been touched for this long was left by a process that died. */
const STALE_MS = 5000;
const RETRY_MS = 250;

/** Two processes on one PGlite folder silently lose commits, so the second is refused. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return await lockfile.lock(folder, {
      lockfilePath: join(folder, 'lock'),
      stale: STALE_MS,
      update: 1000,
      retries: { retries: (STALE_MS + 1500) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
    });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      code === 'ELOCKED'
        ? `${folder} is in use by another process. Stop that one, or give another --data folder.`
        : `Cannot use ${folder} as the data folder: ${message}`,
    );
  }
}
