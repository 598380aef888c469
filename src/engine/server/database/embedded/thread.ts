import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../packageRoot';

/** For this long after a failed start, callers get its error at once and do not queue for another. */
const REST_MS = 2000;

/** The database's worker thread. One that has died is replaced, and recovers from its log. */
export class DatabaseThread {
  private current?: Promise<Worker>;

  constructor(private readonly folder: string) {}

  running(): Promise<Worker> {
    return (this.current ??= this.start());
  }

  async stop(): Promise<void> {
    const worker = await this.current?.catch(() => undefined);
    if (worker) {
      worker.postMessage('stop');
      await new Promise((resolve) => worker.once('exit', resolve));
    }
  }

  private async start(): Promise<Worker> {
    const worker = new Worker(packagePath('dist/server/worker.js'), { workerData: this.folder });
    const forget = (): void => (this.current = undefined);
    // Unheard, the event would end the process. The socket passes it on to the query in hand.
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
