// A client for one S3-compatible bucket.
import { hash } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import type { Readable } from 'node:stream';
import { AwsClient } from 'aws4fetch';
import { ask, download, send, StorageFailure, type ByteRange, type Call } from './transfer';

export interface BucketSettings {
  /** The bucket's address. A further path is a prefix for its objects' names. */
  readonly url: string;
  readonly accessKey: string;
  readonly secretKey: string;
  readonly region: string;
}

/** Each call is tried again while the fault may pass, and then fails with a `StorageFailure`. */
export interface BucketClient {
  /** Sends the local file at `path`. Given its SHA-256, the bucket checks what arrives. */
  put(name: string, path: string, sha256?: string): Promise<void>;
  /** For a file of any size. Gives the id for `putInParts`, and for `dropParts` if that fails. */
  beginParts(name: string): Promise<string>;
  putInParts(name: string, uploadId: string, parts: AsyncIterable<Buffer>): Promise<void>;
  dropParts(name: string, uploadId: string): Promise<void>;
  read(name: string, range?: ByteRange): Promise<Readable>;
  remove(name: string): Promise<void>;
}

/** No user waits for a file that goes in parts, so its line may be this many times slower. */
const PATIENCE = 8;

export function bucketClient(settings: BucketSettings, signal?: AbortSignal): BucketClient {
  const { region, accessKey: accessKeyId, secretKey: secretAccessKey } = settings;
  const signer = new AwsClient({ service: 's3', region, accessKeyId, secretAccessKey });
  const url = settings.url.replace(/\/+$/, '');
  const call = (method: string, name: string, body?: Blob, sha256?: string): Call => ({
    place: `the S3 bucket ${url}`,
    bodyBytes: body?.size,
    signal,
    sign: (headers) =>
      signer.sign(`${url}/${name}`, {
        method,
        body,
        headers: { ...headers, ...(sha256 && { 'X-Amz-Content-Sha256': sha256 }) },
      }),
  });
  const upload = (name: string, id: string): string => `${name}?uploadId=${encodeURIComponent(id)}`;
  return {
    async beginParts(name): Promise<string> {
      const id = /<UploadId>(.+?)</.exec((await ask(call('POST', `${name}?uploads`))).text)?.[1];
      if (!id) {
        throw new StorageFailure(`Cannot use the S3 bucket ${url}: it does not answer as one`);
      }
      return id;
    },
    async putInParts(name, id, parts): Promise<void> {
      const sent: string[] = [];
      for await (const part of parts) {
        const number = sent.length + 1;
        const place = `${upload(name, id)}&partNumber=${number}`;
        const put = call('PUT', place, new Blob([part as BlobPart]), hash('sha256', part));
        const { headers } = await ask({ ...put, bodyBytes: part.length * PATIENCE });
        sent.push(
          `<Part><PartNumber>${number}</PartNumber><ETag>${headers.get('ETag')}</ETag></Part>`,
        );
      }
      const list = `<CompleteMultipartUpload>${sent.join('')}</CompleteMultipartUpload>`;
      await ask(call('POST', upload(name, id), new Blob([list], { type: 'application/xml' })));
    },
    dropParts: (name, id) => send(call('DELETE', upload(name, id))),
    put: async (name, path, sha256) => send(call('PUT', name, await openAsBlob(path), sha256)),
    read: (name, range) => download(call('GET', name), range),
    remove: (name) => send(call('DELETE', name)),
  };
}
