import { REQUEST_TIMEOUT_MS } from '@/config';
import { FILE_CALLS, type UploadedFile } from '@/engine/core/wire';
import { fullAddress } from '@/engine/web/browser/site';
import { saveBlob } from '@/engine/web/browser/storage';
import { startLoading, toast } from '@/engine/web/feedback';
import { say } from '@/engine/web/i18n/say';
import { call, dataIn, readAnswer } from './client';
import { buildRequest } from './request';

/** The file's address for now. A private file's may have expired since its row was read. */
export async function freshAddress({
  key,
  url,
}: Pick<UploadedFile, 'key' | 'url'>): Promise<string> {
  if (!url.startsWith(FILE_CALLS.content) || !url.includes('?')) {
    return fullAddress(url);
  }
  const asked = call<UploadedFile>('POST', FILE_CALLS.address, { body: { key }, quiet: true });
  return fullAddress(await asked.then((file) => file.url).catch(() => url));
}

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
    dataIn(readAnswer(response, await response.clone().text()), true);
  }
  if (!response.ok || type.includes('text/html')) {
    throw new Error(`${url} is not a file.`);
  }
  return response.blob();
}

/** Saves the file at `url` as `name`, or says that it could not. */
export async function download(url: string, name: string): Promise<void> {
  if (url.startsWith('blob:')) {
    // It is on this device already.
    return Object.assign(document.createElement('a'), { href: url, download: name }).click();
  }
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
