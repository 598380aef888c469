// Sends a file with XMLHttpRequest, since fetch cannot tell how much has gone.
import { REQUEST_TIMEOUT_MS } from '../../config/constants';
import type { Label } from '../../config/label';
import { Code } from '../../engine/core/wire/answer';
import { ApiError, NO_ANSWER } from '../../engine/web/ApiError';
import { say } from '../../engine/web/i18n/say';
import { refusal } from '../client';
import { readAnswer } from '../readAnswer';
import { fullAddress } from './address';

export interface Transfer {
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

interface Form {
  readonly url: string;
  readonly headers?: Headers;
  readonly fields: Readonly<Record<string, string | undefined>>;
  readonly file: File;
}

export interface Reply {
  readonly ok: boolean;
  readonly status: number;
  readonly text: string;
}

const INTERRUPTED: Label = [
  '上传中断，请检查网络后重试',
  'The upload was interrupted. Check the network and try again.',
];

function interruption(): ApiError {
  return refusal({ code: NO_ANSWER, message: say(INTERRUPTED), data: null }, false);
}

/** The file goes last, so that the receiver can check the other fields before it takes any. */
function bodyOf({ fields, file }: Form): FormData {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) {
      body.append(name, value);
    }
  }
  body.append('file', file);
  return body;
}

export async function postForm(form: Form, { signal, onProgress }: Transfer): Promise<Reply> {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  const abort = (): void => request.abort();
  // The time limit is on silence: a large file on a slow line may take longer in all.
  let stall = setTimeout(abort, REQUEST_TIMEOUT_MS);
  request.upload.addEventListener('progress', ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(abort, REQUEST_TIMEOUT_MS);
    onProgress?.(loaded / total);
  });
  signal?.addEventListener('abort', abort);
  request.open('POST', fullAddress(form.url));
  form.headers?.forEach((value, name) => request.setRequestHeader(name, value));
  await new Promise((resolve) => {
    request.addEventListener('loadend', resolve);
    request.send(bodyOf(form));
  });
  clearTimeout(stall);
  signal?.throwIfAborted();
  const { status, responseText: text } = request;
  if (status === 0) {
    throw interruption();
  }
  return { ok: status === 200, status, text };
}

/** The data of the API's reply. A refusal is thrown, and is shown unless `quiet`. */
export function dataIn(reply: Reply, quiet: boolean): unknown {
  const answer = readAnswer(reply, reply.text);
  if (answer.code !== Code.ok) {
    throw refusal(answer, quiet);
  }
  return answer.data;
}
