// Files are read in a thread of their own, so that a huge or odd one cannot stall the server.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Label } from '@/config';
import type { Code } from '../../core/wire';
import { Refusal } from '../refusal';
import { packagePath } from '../runtime/installation';
import { checkLimit, LIMITS, pastLimit } from './limits';
import type { Sheet } from './readSheets';

/** Makes something of a file's sheets. Its options and result must survive structured cloning. */
type Reader = (sheets: readonly Sheet[], options: never) => unknown;

interface Task {
  readonly reader: string;
  readonly bytes: Uint8Array;
  readonly options: unknown;
}

/** A thrown object loses its class between threads, so a refusal travels as data. */
type Reply = { readonly result: unknown } | { readonly code: Code; readonly reason: Label };

async function run(task: Task): Promise<unknown> {
  const worker = new Worker(packagePath('dist/server/importWorker.js'), {
    workerData: task,
    // SheetJS prints what it finds odd in a file, and that must stay out of the log.
    stdout: true,
    stderr: true,
    // Nearly all that is read lives on, so a small young generation would only be copied more often.
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.memoryMb, maxYoungGenerationSizeMb: 192 },
  });
  const signal = AbortSignal.timeout(LIMITS.seconds * 1000);
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [Reply];
    if ('result' in reply) {
      return reply.result;
    }
    throw new Refusal(reply.code, reply.reason);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
      throw pastLimit('memoryMb');
    }
    throw signal.aborted ? pastLimit('seconds') : error;
  } finally {
    void worker.terminate();
  }
}

let queue: Promise<unknown> = Promise.resolve();

/**
 * Has the thread read a file with the reader that src/server/importWorker.ts lists under that name.
 * Files take turns, so the memory limit holds for all of them together.
 */
export async function readInThread<Read extends Reader>(
  reader: string,
  bytes: Uint8Array,
  options: Parameters<Read>[1],
): Promise<ReturnType<Read>> {
  checkLimit('bytes', bytes.length);
  const turn = queue.then(() => run({ reader, bytes, options }));
  queue = turn.catch(() => undefined);
  return turn as Promise<ReturnType<Read>>;
}

/** The thread's side of `readInThread`. It is handed `readSheets` to keep SheetJS out of the server. */
export async function serveReaders(
  readSheets: (bytes: Uint8Array) => Promise<Sheet[]>,
  readers: Readonly<Record<string, Reader>>,
): Promise<void> {
  const { reader, bytes, options } = workerData as Task;
  const read = readers[reader];
  if (!read) {
    throw new Error(`The import thread's entry lists no reader named "${reader}".`);
  }
  try {
    const result = read(await readSheets(bytes), options as never);
    parentPort?.postMessage({ result } satisfies Reply);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    parentPort?.postMessage({ code: error.code, reason: error.reason } satisfies Reply);
  }
}
