// Two processes on one PGlite folder destroy it, so the second is refused. The lock is the operating
// system's: it lasts while its holder is paused, and goes the moment that its holder dies.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '../../runtime/installation';

/** Time for a holder that is just stopping. */
const WAIT_MS = 2000;
const RETRY_MS = 100;
/** 0.1.0 touches its lock every second, and itself takes over one that is this old. */
const STALE_MS = 5000;

/** The library has no binary for musl or 32-bit ARM. This lock too stays with the open file. */
export function lockByProgram(file: number): boolean {
  const { status, error, stderr } = spawnSync('flock', ['-n', '0'], { stdio: [file] });
  if (error || stderr.length > 0) {
    throw new Error(`it cannot be locked without the program flock: ${String(error ?? stderr)}`);
  }
  return status === 0;
}

async function acquire(file: number): Promise<boolean> {
  const { tryLock } = await import('fs-native-extensions').catch(() => ({
    tryLock: lockByProgram,
  }));
  const attempt = (): boolean => {
    try {
      return tryLock(file);
    } catch (error) {
      // How Windows says that it is held.
      if ((error as NodeJS.ErrnoException).code === 'EBUSY') {
        return false;
      }
      throw error;
    }
  };
  for (let waited = 0; !attempt(); waited += RETRY_MS) {
    if (waited >= WAIT_MS) {
      return false;
    }
    await sleep(RETRY_MS);
  }
  return true;
}

/** 0.1.0 locks by making a folder at `path`. A file there keeps it out, however old the file is. */
async function displaceFormerLock(path: string): Promise<boolean> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) {
    await sleep(Math.max(0, Math.min(STALE_MS, found.mtimeMs + STALE_MS - Date.now())));
    if ((statSync(path, { throwIfNoEntry: false }) ?? found).mtimeMs !== found.mtimeMs) {
      return false;
    }
    rmSync(path, { recursive: true, force: true });
  }
  writeFileSync(path, '');
  return true;
}

/** Gives the function that unlocks. */
export async function lockFolder(folder: string): Promise<() => void> {
  const former = join(folder, 'lock');
  let file: number | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Never deleted, or two processes could each lock a file of this name.
    // Windows cannot lock one that is open for appending alone.
    const held = (file = openSync(join(folder, 'in-use'), 'a+', 0o600));
    if ((await acquire(held)) && (await displaceFormerLock(former))) {
      file = undefined;
      return () => {
        rmSync(former, { force: true });
        closeSync(held);
      };
    }
  } catch (error) {
    throw new OperatorError(`Cannot use ${folder} as the data folder: ${(error as Error).message}`);
  } finally {
    if (file !== undefined) {
      closeSync(file);
    }
  }
  throw new OperatorError(
    `${folder} is in use by another process. Stop that one, or give another --data folder.`,
  );
}
