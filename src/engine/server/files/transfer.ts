// Calls to S3 and COS. Both expect their clients to try again, and say why they refuse in XML.
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { MB } from '@/config';
import { OperatorError } from '../runtime/installation';

/** The bucket cannot be reached, or refuses. The message says which, for the operator. */
export class StorageFailure extends OperatorError {
  constructor(
    message: string,
    /** The bucket's answer, if it gave one, such as `403 SignatureDoesNotMatch`. */
    readonly answer: string = '',
  ) {
    super(message);
  }
}

/** Both ends are included. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

export interface Call {
  /** Such as `the S3 bucket https://…`. */
  readonly place: string;
  /** Signs the request with these further headers, afresh for each try. */
  readonly sign: (headers: Record<string, string>) => Promise<Request>;
  readonly bodyBytes?: number;
  readonly signal?: AbortSignal;
}

const ANSWER_WAIT_MS = 10_000;
/** An upload is given time for this speed, which is 4 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 500;
/** Joining the parts of a large file may take minutes. */
const LONG_ANSWER_MS = 300_000;
const TRIES = 6;
/** Doubled after each try, so all the pauses come to between 1.5 and 3 s. */
const FIRST_PAUSE_MS = 100;

class Silence extends Error {}

class Refused extends Error {
  constructor(readonly answer: string) {
    super(`it answered ${answer}`);
  }
}

/** One call's tries. */
class Tries {
  private failures = 0;
  private current = new AbortController();

  constructor(private readonly call: Call) {}

  /** Only waits for the bucket are timed: a download lasts as long as its reader likes. */
  async inTime<Result>(wait: Promise<Result>, ms: number = ANSWER_WAIT_MS): Promise<Result> {
    const { current } = this;
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new Silence('it did not answer in time'));
        current.abort();
      }, ms);
    });
    return Promise.race([wait, silence]).finally(() => clearTimeout(timer));
  }

  /** Pauses before the next try, or throws if there is to be none. */
  async failed(error: Error): Promise<void> {
    this.call.signal?.throwIfAborted();
    const answer = error instanceof Refused ? error.answer : undefined;
    // Silence costs so much time that it gets one more try only.
    this.failures += error instanceof Silence ? TRIES / 2 : 1;
    if (this.failures >= TRIES || (answer && !/^(5|408|429|400 RequestTimeout)/.test(answer))) {
      const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
      throw new StorageFailure(`Cannot use ${this.call.place}: ${message || code}`, answer);
    }
    await sleep((FIRST_PAUSE_MS * 2 ** (this.failures - 1) * (1 + Math.random())) / 2);
  }

  progressed(): void {
    this.failures = 0;
  }

  async response(headers: Record<string, string>): Promise<Response> {
    const waitMs = ANSWER_WAIT_MS + (this.call.bodyBytes ?? 0) / SLOWEST_BYTES_PER_MS;
    for (;;) {
      try {
        return await this.once(headers, waitMs);
      } catch (error) {
        await this.failed(error as Error);
      }
    }
  }

  private async once(headers: Record<string, string>, waitMs: number): Promise<Response> {
    this.current = new AbortController();
    const signal = AbortSignal.any([this.current.signal, this.call.signal ?? []].flat());
    const request = await this.call.sign(headers);
    // A redirect has a code worth showing, but to allow one, fetch holds the whole body in memory.
    const redirect = (this.call.bodyBytes ?? 0) > MB ? 'error' : 'manual';
    const response = await this.inTime(fetch(request, { redirect, signal }), waitMs);
    if (!response.ok) {
      const code = /<Code>([\w.]+)<\/Code>/.exec(await this.inTime(response.text()))?.[1];
      throw new Refused(`${response.status} ${code ?? response.statusText}`);
    }
    return response;
  }
}

/** For a call whose answer has no content of interest. It must be safe to repeat. */
export async function send(call: Call): Promise<void> {
  await (await new Tries(call).response({})).body?.cancel();
}

/** For a call whose short answer is wanted. S3 may send a refusal with the status 200. */
export async function ask(call: Call): Promise<{ headers: Headers; text: string }> {
  const tries = new Tries(call);
  for (;;) {
    const response = await tries.response({});
    try {
      const text = await tries.inTime(response.text(), LONG_ANSWER_MS);
      const code = /<Error>.*?<Code>([\w.]+)<\/Code>/s.exec(text)?.[1];
      if (code) {
        throw new Refused(`500 ${code}`);
      }
      return { headers: response.headers, text };
    } catch (error) {
      await tries.failed(error as Error);
    }
  }
}

/** A download that breaks off goes on from the byte that it had reached. */
export async function download(call: Call, range?: ByteRange): Promise<Readable> {
  const closed = new AbortController();
  const signal = AbortSignal.any([closed.signal, call.signal ?? []].flat());
  const tries = new Tries({ ...call, signal });
  let next = range?.start ?? 0;
  const rest = (): Record<string, string> => ({ Range: `bytes=${next}-${range?.end ?? ''}` });
  // Asked first, so that a lost file fails before any header is sent.
  let response = await tries.response(range ? rest() : {});
  const tag = response.headers.get('ETag');

  async function* unread(): AsyncGenerator<Uint8Array, void> {
    const reader = (response.body as ReadableStream<Uint8Array>).getReader();
    // A server may ignore the range, and start again.
    let reached = response.status === 206 ? next : 0;
    for (;;) {
      const { value } = await tries.inTime(reader.read());
      if (!value) {
        return;
      }
      reached += value.length;
      if (reached > next) {
        const fresh = value.subarray(next - reached);
        next = reached;
        tries.progressed();
        yield fresh;
      }
    }
  }

  async function* whole(): AsyncGenerator<Uint8Array, void> {
    for (;;) {
      try {
        return yield* unread();
      } catch (error) {
        await tries.failed(error as Error);
      }
      response = await tries.response({ ...rest(), ...(tag && { 'If-Match': tag }) });
    }
  }

  return Readable.from(whole(), { objectMode: false }).once('close', () => closed.abort());
}
