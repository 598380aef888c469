// A client for one S3-compatible bucket.
import { openAsBlob } from 'node:fs';
import type { Readable } from 'node:stream';
import { AwsClient } from 'aws4fetch';
import { download, send, type ByteRange, type Call } from './transfer';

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
  read(name: string, range?: ByteRange): Promise<Readable>;
  remove(name: string): Promise<void>;
}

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
  return {
    put: async (name, path, sha256) => send(call('PUT', name, await openAsBlob(path), sha256)),
    read: (name, range) => download(call('GET', name), range),
    remove: (name) => send(call('DELETE', name)),
  };
}
