// The calls that give a permit to upload, or a file's address.
import { MAX_UPLOAD_BYTES } from '@/config';
import { shape, TEXT, textsOf } from '../../core/openapi/schemas';
import { FILE_CALLS, isFileKey, type UploadedFile, type UploadSignature } from '../../core/wire';
import { withAddress } from '../files/addresses';
import { authorizeGet, issueSignature, issueToken, newKeyTime, ownerOfKey } from '../files/permits';
import { receive, withTemporaryFile } from '../files/service';
import { download, StorageFailure } from '../files/transfer';
import { findUpload, keep, toFile, type Upload } from '../files/uploads';
import { isOnReadableRow } from '../gateway/attachments';
import { endpoint, type Call, type Endpoint } from './endpoint';
import { noSuchFile } from './fileRoutes';
import { parseTexts } from './request';

/** Copies a file from the COS bucket to storage. In the bucket its sender could still replace it. */
async function collect(
  { db, files }: Call,
  key: string,
  name: string,
): Promise<Upload | undefined> {
  const { bucket } = files;
  if (!bucket) {
    return undefined;
  }
  const url = new URL(`${bucket.url}/${key}`);
  const sign = async (headers: Record<string, string>): Promise<Request> =>
    new Request(url, {
      headers: {
        ...headers,
        Authorization: authorizeGet(bucket, newKeyTime(), url),
        ...(bucket.securityToken && { 'x-cos-security-token': bucket.securityToken }),
      },
    });
  const body = await download({ place: `the COS bucket ${bucket.url}`, sign }).catch(
    (error: unknown) =>
      error instanceof StorageFailure && /^404 (?!NoSuchBucket)/.test(error.answer)
        ? undefined
        : Promise.reject(error),
  );
  if (!body) {
    return undefined;
  }
  return withTemporaryFile(files, async (path) =>
    keep(db, files, await receive(body, path, MAX_UPLOAD_BYTES), { key, name }),
  );
}

/** A fresh address for a file that the caller uploaded, or that is on a row they may read. */
async function freshAddress(call: Call): Promise<UploadedFile> {
  const { key, name } = parseTexts(call.body, ['key', 'name']);
  const isUploader = isFileKey(key) && ownerOfKey(key) === call.session.principal.accountId;
  const found =
    (isUploader || (await isOnReadableRow(call, key))) &&
    ((await findUpload(call.db, key)) ?? (await collect(call, key, name)));
  if (!found) {
    throw noSuchFile();
  }
  return withAddress(call.files, toFile(found));
}

export const fileEndpoints: readonly Endpoint[] = [
  endpoint({
    path: FILE_CALLS.token,
    summary: ['取得上传令牌', 'A token that permits uploads'],
    access: 'session',
    answer: TEXT,
    handle: async ({ files, session }) => issueToken(files, session.principal.accountId),
  }),
  endpoint({
    path: FILE_CALLS.sign,
    summary: ['取得上传签名', 'A signature that permits uploads'],
    access: 'session',
    answer: shape<UploadSignature>('UploadSignature'),
    handle: async ({ files, session }) => issueSignature(files, session.principal.accountId),
  }),
  endpoint({
    method: 'POST',
    path: FILE_CALLS.address,
    summary: ['文件的新地址', 'A fresh address for a file that the caller uploaded or may read'],
    access: 'session',
    body: textsOf(['key'], ['name']),
    answer: shape<UploadedFile>('UploadedFile'),
    handle: freshAddress,
  }),
];
