// Storage in an S3-compatible bucket, which several servers can share.
import { openAsBlob } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { AwsClient } from 'aws4fetch';
import { z } from 'zod';
import { settingsFrom } from '../environment';
import { StorageFailure, type Storage } from './storage';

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
