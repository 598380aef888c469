// Where the contents of uploads are kept: on the server's disk, or in an S3-compatible bucket
// that several servers can share.
import { openAsBlob } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { ReadableStream } from 'node:stream/web';
import { AwsClient } from 'aws4fetch';
import { z } from 'zod';
import { OperatorError } from '../runtime/installation';
import { settingsFrom } from '../runtime/settings';

/** Both ends are included. */
interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** Keeps contents under their own SHA-256, so one never replaces another. */
export interface Storage {
  readonly kind: 'disk' | 's3';
  /** Takes over the local file at `path`. Once this returns, the content survives a crash. */
  put(hash: string, path: string): Promise<void>;
  read(hash: string, range?: ByteRange): Promise<Readable>;
  remove(hash: string): Promise<void>;
}

/** The bucket cannot be reached, or refuses. The message says which, for the operator. */
export class StorageFailure extends OperatorError {}

/** Whether `read` failed because there is no such content, and not because storage is failing. */
export function isMissing(error: unknown): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return error instanceof StorageFailure ? message.endsWith('404 NoSuchKey') : code === 'ENOENT';
}

export async function flush(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

export function diskStorage(folder: string): Storage {
  const placeOf = (hash: string): string => join(folder, hash.slice(0, 2), hash);
  return {
    kind: 'disk',
    async put(hash, path): Promise<void> {
      const place = placeOf(hash);
      await mkdir(dirname(place), { recursive: true, mode: 0o700 });
      await rename(path, place);
      await flush(dirname(place));
    },
    async read(hash, range): Promise<Readable> {
      // Opened first, so that a lost file fails before any header is sent.
      return (await open(placeOf(hash))).createReadStream(range);
    },
    remove: (hash) => rm(placeOf(hash), { force: true }),
  };
}

/** Throws unless the content can be read. */
export async function confirmStored(storage: Storage, hash: string): Promise<void> {
  await buffer(await storage.read(hash, { start: 0, end: 0 }));
}

const ADDRESS = "Give the bucket's address, such as https://s3.example.org/oral-health";

const settings = z.object({
  ORAL_HEALTH_S3_URL: z
    .url({ protocol: /^https?$/, error: ADDRESS })
    .regex(/^[^@?#]*$/, 'Give an address without a password or a query'),
  ORAL_HEALTH_S3_ACCESS_KEY: z.string('Give the access key'),
  ORAL_HEALTH_S3_SECRET_KEY: z.string('Give the secret key'),
  ORAL_HEALTH_S3_REGION: z.string().default('us-east-1'),
});

const ANSWER_WAIT_MS = 10_000;
/** An upload is given time for this speed, which is 4 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 500;

interface Call {
  readonly method: 'GET' | 'PUT' | 'DELETE';
  readonly headers?: Record<string, string>;
  readonly body?: Blob;
}

/** Such as `403 SignatureDoesNotMatch`. */
async function refusalIn(response: Response): Promise<string> {
  const code = /<Code>(\w+)<\/Code>/.exec(await response.text())?.[1];
  return `${response.status} ${code ?? response.statusText}`;
}

async function send(client: AwsClient, url: string, call: Call): Promise<Response> {
  const waitMs = ANSWER_WAIT_MS + (call.body?.size ?? 0) / SLOWEST_BYTES_PER_MS;
  // The clock stops once the answer begins: a download lasts as long as its reader likes.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(new Error('it did not answer in time')), waitMs);
  try {
    const request = await client.sign(url, call);
    const response = await fetch(request, { redirect: 'error', signal: patience.signal });
    if (!response.ok) {
      throw new Error(`it answered ${await refusalIn(response)}`);
    }
    return response;
  } finally {
    clearTimeout(timer);
  }
}

function bucketStorage(client: AwsClient, bucket: string): Storage {
  const ask = (hash: string, call: Call): Promise<Response> =>
    send(client, `${bucket}/${hash}`, call).catch((error: Error) => {
      const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
      throw new StorageFailure(`Cannot use the S3 bucket ${bucket}: ${message || code}`);
    });
  return {
    kind: 's3',
    async put(hash, path): Promise<void> {
      // The content's name is also the checksum that the signature asks for.
      const headers = { 'X-Amz-Content-Sha256': hash };
      await ask(hash, { method: 'PUT', headers, body: await openAsBlob(path) });
      await rm(path);
    },
    async read(hash, range): Promise<Readable> {
      const headers = { ...(range && { Range: `bytes=${range.start}-${range.end}` }) };
      const { body } = await ask(hash, { method: 'GET', headers });
      return Readable.fromWeb(body as ReadableStream, { objectMode: false });
    },
    async remove(hash): Promise<void> {
      await ask(hash, { method: 'DELETE' });
    },
  };
}

/** These variables are the only source of the address and the keys. */
export function s3StorageFrom(environment: NodeJS.ProcessEnv): Storage | undefined {
  const given = settingsFrom(environment, settings, 'The S3 settings');
  if (!given) {
    return undefined;
  }
  const client = new AwsClient({
    service: 's3',
    region: given.ORAL_HEALTH_S3_REGION,
    accessKeyId: given.ORAL_HEALTH_S3_ACCESS_KEY,
    secretAccessKey: given.ORAL_HEALTH_S3_SECRET_KEY,
  });
  return bucketStorage(client, given.ORAL_HEALTH_S3_URL.replace(/\/+$/, ''));
}
