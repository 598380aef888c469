import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

const TERMINATE = 'X'.charCodeAt(0);

/** As much of a network socket as `pg` uses, leading to the database's worker thread. */
export class WorkerSocket extends Duplex {
  constructor(private readonly worker: Worker) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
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
    this.worker.once('message', (reply: Uint8Array) => {
      done();
      this.push(reply);
    });
    this.worker.postMessage(new Uint8Array(messages));
  }
}
