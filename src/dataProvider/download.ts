import { REQUEST_TIMEOUT_MS } from '../config/constants';
import { Code } from '../engine/core/wire/answer';
import { toast } from '../engine/web/feedback';
import { startLoading } from '../engine/web/feedback/loading';
import { say } from '../engine/web/i18n/say';
import { refusal } from './client';
import { readAnswer } from './readAnswer';
import { buildRequest } from './request';

/** Long enough for the browser to have read the file, also after asking where to save it. */
const BLOB_LIFE_MS = 60_000;

/** A path is the API's, and is signed like any call. A full address is never sent the token. */
async function requestFor(url: string): Promise<Request> {
  if (!url.startsWith('/')) {
    return new Request(url);
  }
  const { pathname, searchParams } = new URL(url, location.origin);
  return buildRequest('GET', pathname, { query: Object.fromEntries(searchParams) });
}

async function fetchFile(url: string): Promise<Blob> {
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const response = await fetch(await requestFor(url), { signal });
  const type = response.headers.get('Content-Type') ?? '';
  // The API refuses in JSON, and a server answers an unknown path with a page, both as HTTP 200.
  if (url.startsWith('/') && type.includes('json')) {
    const answer = readAnswer(response, await response.clone().text());
    if (answer.code !== Code.ok) {
      throw refusal(answer, true);
    }
  }
  if (!response.ok || type.includes('text/html')) {
    throw new Error(`${url} is not a file.`);
  }
  return response.blob();
}

export function saveBlob(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), BLOB_LIFE_MS);
}

/** Saves the file at `url` as `name`, or says that it could not. */
export async function download(url: string, name: string): Promise<void> {
  const stopLoading = startLoading();
  try {
    saveBlob(await fetchFile(url), name);
  } catch {
    toast(
      say([
        '下载文件出现错误，请联系管理员！',
        'The file could not be downloaded. Contact the administrator!',
      ]),
      'error',
    );
  } finally {
    stopLoading();
  }
}
