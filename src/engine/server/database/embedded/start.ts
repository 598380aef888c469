// PGlite runs in a worker thread, because its queries block the thread they run on. The `pg`
// driver talks to it in PostgreSQL's wire protocol, so both databases share one driver.
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { OperatorError, packagePath } from '../../runtime/installation';
import { lockFolder } from './lock';

/** For this long after a failed start, callers get its error at once and do not queue for another. */
const REST_MS = 2000;

/** The database's worker thread. One that has died is replaced, and recovers from its log. */
class DatabaseThread {
  private current?: Promise<Worker>;

  constructor(private readonly folder: string) {}

  running(): Promise<Worker> {
    return (this.current ??= this.start());
  }

  async stop(): Promise<void> {
    const worker = await this.current?.catch(() => undefined);
    if (worker) {
      worker.postMessage('stop');
      await new Promise((exited) => worker.once('exit', exited));
    }
  }

  private async start(): Promise<Worker> {
    const worker = new Worker(packagePath('dist/server/worker.js'), { workerData: this.folder });
    const forget = (): void => (this.current = undefined);
    // With no listener, an error would end the process. The socket passes it to the running query.
    worker.on('error', () => {});
    try {
      await once(worker, 'message');
    } catch (error) {
      setTimeout(forget, REST_MS).unref();
      throw error;
    }
    return worker.once('exit', forget);
  }
}

const TERMINATE = 'X'.charCodeAt(0);

/** As much of a network socket as `pg` uses, leading to the database's worker thread. */
class WorkerSocket extends Duplex {
  private worker?: Worker;

  constructor(private readonly thread: DatabaseThread) {
    super();
  }

  private readonly fail = (reason: unknown): void => {
    this.destroy(new Error(`The embedded database has stopped: ${String(reason)}`));
  };

  connect(): void {
    this.thread.running().then((worker) => {
      if (!this.destroyed) {
        this.worker = worker.on('error', this.fail).on('exit', this.fail);
        this.emit('connect');
      }
    }, this.fail);
  }

  setNoDelay(): void {}

  ref(): void {}

  unref(): void {}

  override _read(): void {}

  // `pg` corks the messages of one query, so they arrive here, and reach PGlite, together.
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const messages = Buffer.concat(chunks.map(({ chunk }) => chunk));
    if (messages[0] === TERMINATE) {
      // The session outlives the connection: only the worker ends it.
      this.destroy();
      return;
    }
    this.worker?.once('message', (reply: Uint8Array | string) => {
      if (typeof reply === 'string') {
        this.fail(reply);
      } else {
        done();
        this.push(reply);
      }
    });
    this.worker?.postMessage(new Uint8Array(messages));
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.worker?.off('error', this.fail).off('exit', this.fail);
    done(error);
  }
}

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
    unlock();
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
      unlock();
    },
  };
}
