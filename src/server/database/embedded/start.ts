// PGlite runs in a worker thread, because its queries block the thread they run on. The `pg`
// driver talks to it in PostgreSQL's wire protocol, so both databases share one driver.
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { OperatorError } from '../../operatorError';
import { packagePath } from '../../packageRoot';
import { lockFolder } from './folderLock';
import { WorkerSocket } from './socket';

export interface Embedded {
  readonly poolConfig: PoolConfig;
  stop(): Promise<void>;
}

export async function startEmbedded(data: string): Promise<Embedded> {
  const unlock = await lockFolder(resolve(data));
  const folder = join(resolve(data), 'database');
  const worker = new Worker(packagePath('dist/server/worker.js'), { workerData: folder });
  try {
    await once(worker, 'message');
  } catch (error) {
    await unlock();
    throw new OperatorError(`Cannot open the database in ${folder}: ${(error as Error).message}`);
  }
  return {
    // PGlite has one session, so transactions queue for the pool's one connection.
    poolConfig: {
      max: 1,
      idleTimeoutMillis: 0,
      user: 'postgres',
      ssl: false,
      stream: () => new WorkerSocket(worker),
    },
    async stop(): Promise<void> {
      worker.postMessage('stop');
      await once(worker, 'exit');
      await unlock();
    },
  };
}
