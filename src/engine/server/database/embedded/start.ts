// PGlite runs in a worker thread, because its queries block the thread they run on. The `pg`
// driver talks to it in PostgreSQL's wire protocol, so both databases share one driver.
import { join, resolve } from 'node:path';
import type { PoolConfig } from 'pg';
import { OperatorError } from '../../operatorError';
import { lockFolder } from './folderLock';
import { WorkerSocket } from './socket';
import { DatabaseThread } from './thread';

export interface Embedded {
  readonly poolConfig: PoolConfig;
  stop(): Promise<void>;
}

/** Where the database lies within a site's folder. */
export function embeddedFolder(data: string): string {
  return join(resolve(data), 'database');
}

export async function startEmbedded(data: string): Promise<Embedded> {
  const unlock = await lockFolder(resolve(data));
  const folder = embeddedFolder(data);
  const thread = new DatabaseThread(folder);
  try {
    await thread.running();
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
      stream: () => new WorkerSocket(thread),
    },
    async stop(): Promise<void> {
      await thread.stop();
      await unlock();
    },
  };
}
