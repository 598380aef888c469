// Files are read in a thread of their own, so that a huge or odd one costs the server nothing.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Label } from '../../../config/label';
import type { Code } from '../../core/wire/answer';
import { packagePath } from '../packageRoot';
import { Refusal } from '../refusal';
import { checkLimit, LIMITS, pastLimit } from './limits';

interface Job<Options> {
  readonly bytes: Uint8Array;
  readonly options: Options;
}

/** A thrown object loses its class between threads, so a refusal travels as data. */
type Reply<Result> = { readonly result: Result } | { readonly code: Code; readonly reason: Label };

async function run<Result>(entry: string, job: Job<unknown>): Promise<Result> {
  const worker = new Worker(packagePath(`dist/server/${entry}.js`), {
    workerData: job,
    // SheetJS prints what it finds odd in a file, and that must stay out of the log.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.memoryMb },
  });
  const signal = AbortSignal.timeout(LIMITS.seconds * 1000);
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [Reply<Result>];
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
 * Hands a file to a worker that vite.config.ts builds under the name `entry`. Files take turns,
 * so the memory limit holds for all of them together.
 */
export async function inWorker<Result>(entry: string, job: Job<unknown>): Promise<Result> {
  checkLimit('bytes', job.bytes.length);
  const turn = queue.then(() => run<Result>(entry, job));
  queue = turn.catch(() => undefined);
  return turn;
}

/** The worker's side of `inWorker`. */
export async function answerWith<Options, Result>(
  work: (job: Job<Options>) => Promise<Result>,
): Promise<void> {
  const reply = await work(workerData as Job<Options>).then(
    (result): Reply<Result> => ({ result }),
    (error: unknown): Reply<Result> => {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      return { code: error.code, reason: error.reason };
    },
  );
  parentPort?.postMessage(reply);
}
