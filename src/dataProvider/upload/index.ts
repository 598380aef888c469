// The three ways to upload a file. The deployment picks one.
import type { Deployment } from '../../config/deployment';
import { MB, mediaTypeOf } from '../../config/files';
import { FILE_CALLS, type UploadedFile } from '../../engine/core/wire/files';
import { currentDeployment } from '../../engine/web/browser/site';
import { call, refusal } from '../client';
import { readAnswer } from '../readAnswer';
import { buildRequest, languageHeaders } from '../request';
import { newRequestId } from '../requestId';
import { dataIn, postForm, type Reply, type Transfer } from './postForm';
import { currentSignature, forgetSignature } from './signature';

const HASHED_BYTES = 10 * MB;

/** Servers differ in what they answer an upload with. */
type Receipt = string | (Partial<UploadedFile> & { id?: number | string; fullAccessPath?: string });

type Protocol = (file: File, transfer: Transfer) => Promise<Receipt>;

function extensionOf({ name }: File): string {
  return /\.[a-z\d]{1,10}$/.exec(name.toLowerCase())?.[0] ?? '';
}

function uploadPath(): string {
  return currentDeployment().uploadPath ?? FILE_CALLS.upload;
}

function receiptIn(reply: Reply): Receipt {
  return dataIn(reply, false) as Receipt;
}

const withToken: Protocol = async (file, transfer) => {
  const token = await call<string>('GET', FILE_CALLS.token, { signal: transfer.signal });
  const fields = { token, key: newRequestId() + extensionOf(file) };
  const headers = new Headers(languageHeaders());
  return receiptIn(await postForm({ url: uploadPath(), headers, fields, file }, transfer));
};

const withSignature: Protocol = async (file, transfer) => {
  const { url, path, 'x-oss-security-token': token, ...signing } = await currentSignature();
  const key = path + newRequestId() + extensionOf(file);
  // COS reads the token of temporary keys under its own name.
  const fields = { ...signing, 'x-cos-security-token': token, success_action_status: '200', key };
  const headers = new Headers(url.startsWith('/') ? languageHeaders() : {});
  const reply = await postForm({ url, headers, fields, file }, transfer);
  if (!reply.ok) {
    forgetSignature();
    throw refusal(readAnswer(reply, reply.text), false);
  }
  return { key };
};

const byContentHash: Protocol = async (file, transfer) => {
  const { default: SparkMD5 } = await import('spark-md5');
  const hash = SparkMD5.ArrayBuffer.hash(await file.slice(0, HASHED_BYTES).arrayBuffer());
  const url = uploadPath();
  const { headers } = await buildRequest('POST', url, {});
  const fields = { path: hash + extensionOf(file) };
  return receiptIn(await postForm({ url, headers, fields, file }, transfer));
};

const protocols: Record<Deployment['upload'], Protocol> = {
  token: withToken,
  signed: withSignature,
  hash: byContentHash,
};

/**
 * Uploads a file, and gives it as the server knows it. A failure is shown as a warning and rejects
 * with an `ApiError`; an aborted upload rejects with its signal's reason, and shows nothing.
 */
export async function upload(file: File, transfer: Transfer = {}): Promise<UploadedFile> {
  const receipt = await protocols[currentDeployment().upload](file, transfer);
  const { id, fullAccessPath, ...told }: Exclude<Receipt, string> =
    typeof receipt === 'string'
      ? { [/^(https?:)?\//.test(receipt) ? 'url' : 'key']: receipt }
      : { ...receipt };
  const url = fullAccessPath ?? told.url;
  const key = String(told.key ?? id ?? url);
  const { name, size, type: mime } = file;
  return url
    ? { name, size, mime, type: mediaTypeOf(mime), ...told, key, url }
    : call('POST', FILE_CALLS.address, { body: { key, name }, signal: transfer.signal });
}
