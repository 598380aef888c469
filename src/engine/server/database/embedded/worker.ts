// The database's thread. It answers each batch of wire-protocol messages with PGlite's reply,
// or with a text that says why the database has stopped.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { withCheckpoints } from './checkpoints';
import { openDurably } from './durable';

if (!parentPort) {
  throw new Error('This file runs as a worker thread.');
}

const database = await openDurably(workerData as string, (reason) => {
  parentPort?.postMessage(reason);
  // In a worker, this ends the thread alone.
  process.exit(1);
});
const answer = await withCheckpoints(database, workerData as string);
const requests = on(parentPort, 'message') as AsyncIterable<[Uint8Array | 'stop']>;
parentPort.postMessage('ready');

for await (const [request] of requests) {
  if (request === 'stop') {
    break;
  }
  // Posting a pooled Buffer uncopied would send the whole pool.
  parentPort.postMessage(new Uint8Array(await answer(request)));
}

await database.close();
process.exit(0);
