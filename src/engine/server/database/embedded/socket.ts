import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';
import type { DatabaseThread } from './thread';

const TERMINATE = 'X'.charCodeAt(0);

/** As much of a network socket as `pg` uses, leading to the database's worker thread. */
export class WorkerSocket extends Duplex {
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
