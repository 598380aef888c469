// Uploads. They use XMLHttpRequest, since fetch cannot report progress.
import { MB, mediaTypeOf, pick, REQUEST_TIMEOUT_MS, type Deployment } from '@/config';
import {
  FILE_CALLS,
  latestProgress,
  type Report,
  type UploadedFile,
  type UploadSignature,
} from '@/engine/core/wire';
import { newRequestId } from '@/engine/web/api/ApiError';
import type { Transfer } from '@/engine/web/api/providers';
import { say } from '@/engine/web/i18n/say';
import { currentDeployment, fullAddress } from '@/engine/web/browser/site';
import { call, dataIn, interruption, readAnswer, refusal } from './client';
import { buildRequest, languageHeaders } from './request';

interface Form {
  readonly url: string;
  readonly headers?: Headers;
  readonly fields: Readonly<Record<string, string | undefined>>;
  readonly file: File;
  /** Hears of the server's work on the file. */
  readonly onReport?: Report;
}

interface Reply {
  readonly ok: boolean;
  readonly status: number;
  readonly text: string;
  readonly stalled: boolean;
}

/** The file goes last, so that the receiver can check the other fields before it takes any. */
function asFormData({ fields, file }: Form): FormData {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) {
      body.append(name, value);
    }
  }
  body.append('file', file);
  return body;
}

async function sendForm(form: Form, { signal, onProgress }: Transfer): Promise<Reply> {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  let stalled = false;
  const abort = (): void => {
    stalled = true;
    request.abort();
  };
  // The time limit is on silence: a large file on a slow line may take longer in all.
  let stall = setTimeout(abort, REQUEST_TIMEOUT_MS);
  request.upload.addEventListener('progress', ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(abort, REQUEST_TIMEOUT_MS);
    onProgress?.(loaded / total);
  });
  request.addEventListener('progress', () => {
    const progress = latestProgress(request.responseText);
    if (progress) {
      form.onReport?.(progress);
    }
  });
  signal?.addEventListener('abort', abort);
  request.open('POST', fullAddress(form.url));
  form.headers?.forEach((value, name) => request.setRequestHeader(name, value));
  await new Promise((resolve) => {
    request.addEventListener('loadend', resolve);
    request.send(asFormData(form));
  });
  clearTimeout(stall);
  signal?.throwIfAborted();
  const { status, responseText: text } = request;
  return { ok: status === 200, status, text, stalled };
}

function answered(reply: Reply, { quiet = false }: Transfer): Reply {
  if (reply.status === 0) {
    throw interruption(quiet);
  }
  return reply;
}

async function postForm(form: Form, transfer: Transfer): Promise<Reply> {
  return answered(await sendForm(form, transfer), transfer);
}

const RETRY_PAUSES_MS = [300, 1000, 3000];

/** COS expects its clients to try again after a fault of its own or a broken connection. */
async function postToBucket(form: Form, transfer: Transfer): Promise<Reply> {
  let reply = await sendForm(form, transfer);
  for (const pause of RETRY_PAUSES_MS) {
    if (reply.stalled || !/^(0|429|5..)$/.test(String(reply.status))) {
      break;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    reply = await sendForm(form, transfer);
  }
  const code = /<Code>([\w.]+)<\/Code>/.exec(reply.text)?.[1];
  const told = code && say([`存储桶拒绝了上传：${code}`, `The bucket refused the upload: ${code}`]);
  return { ...answered(reply, transfer), text: told ?? reply.text };
}

const EXPIRY_MARGIN_MS = 180_000;

let cachedSignature:
  { readonly signature: Promise<UploadSignature>; usableUntil: number } | undefined;

/** If this computer's clock is behind the server's, the signature's lifetime is the better guide. */
function signatureExpiry(signature: UploadSignature): number {
  const [start = 0, end = 0] = signature['q-key-time']
    .split(';')
    .map((time) => Number(time) * 1000);
  return Math.min(end, Date.now() + end - start);
}

/** The credentials for the signed form, fetched once and reused until shortly before they expire. */
async function currentSignature({ quiet }: Transfer): Promise<UploadSignature> {
  if (cachedSignature && Date.now() < cachedSignature.usableUntil) {
    return cachedSignature.signature;
  }
  const asked = {
    signature: call<UploadSignature>('GET', FILE_CALLS.sign, { quiet }),
    usableUntil: Infinity,
  };
  cachedSignature = asked;
  try {
    asked.usableUntil = signatureExpiry(await asked.signature) - EXPIRY_MARGIN_MS;
  } catch {
    cachedSignature = undefined;
  }
  return asked.signature;
}

const HASHED_BYTES = 10 * MB;

/** Servers differ in what they answer an upload with. */
type Receipt = string | (Partial<UploadedFile> & { id?: number | string; fullAccessPath?: string });

type Protocol = (file: File, transfer: Transfer) => Promise<Receipt>;

function fileExtension({ name }: File): string {
  return /\.[a-z\d]{1,10}$/.exec(name.toLowerCase())?.[0] ?? '';
}

function uploadPath(): string {
  return currentDeployment().uploadPath ?? FILE_CALLS.upload;
}

async function postForReceipt(form: Form, transfer: Transfer): Promise<Receipt> {
  const reply = await postForm(form, transfer);
  return dataIn(readAnswer(reply, reply.text), transfer.quiet ?? false);
}

const withToken: Protocol = async (file, transfer) => {
  const token = await call<string>('GET', FILE_CALLS.token, pick(transfer, 'signal', 'quiet'));
  const fields = { token, key: newRequestId() + fileExtension(file) };
  const headers = new Headers(languageHeaders());
  return postForReceipt({ url: uploadPath(), headers, fields, file }, transfer);
};

const withSignature: Protocol = async (file, transfer) => {
  const { url, path, 'x-oss-security-token': token, ...signing } = await currentSignature(transfer);
  const key = path + newRequestId() + fileExtension(file);
  // COS reads the token of temporary keys under its own name.
  const fields = { ...signing, 'x-cos-security-token': token, success_action_status: '200', key };
  const reply = url.startsWith('/')
    ? await postForm({ url, headers: new Headers(languageHeaders()), fields, file }, transfer)
    : await postToBucket({ url, fields, file }, transfer);
  if (!reply.ok) {
    cachedSignature = undefined;
    throw refusal(readAnswer(reply, reply.text), transfer.quiet ?? false);
  }
  return { key };
};

const byContentHash: Protocol = async (file, transfer) => {
  const { default: SparkMD5 } = await import('spark-md5');
  const hash = SparkMD5.ArrayBuffer.hash(await file.slice(0, HASHED_BYTES).arrayBuffer());
  const url = uploadPath();
  const { headers } = await buildRequest('POST', url, {});
  const fields = { path: hash + fileExtension(file) };
  return postForReceipt({ url, headers, fields, file }, transfer);
};

/** The three ways to upload a file. The deployment picks one. */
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
    : call('POST', FILE_CALLS.address, {
        body: { key, name },
        ...pick(transfer, 'signal', 'quiet'),
      });
}

/** Sends a file to be imported or previewed. The caller shows a refusal. */
export async function sendSpreadsheet<Result>(
  url: string,
  fields: Readonly<Record<string, string | undefined>>,
  file: File,
  onProgress?: Report,
): Promise<Result> {
  const { headers } = await buildRequest('POST', url, { onProgress });
  const reply = await postForm({ url, headers, fields, file, onReport: onProgress }, {});
  return dataIn(readAnswer(reply, reply.text), true);
}
