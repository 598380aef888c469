import { FILE_CALLS, type UploadedFile } from '../../engine/core/wire/files';
import { apiAddress } from '../../engine/web/browser/site';
import { call } from '../client';

/** The server gives paths below the API's base, and a bucket gives whole addresses. */
export function fullAddress(url: string): string {
  return url.startsWith('/') ? apiAddress(url) : url;
}

/** The file's address for now. A private file's may have expired since its row was read. */
export async function freshAddress({ key, url }: UploadedFile): Promise<string> {
  if (!url.startsWith(FILE_CALLS.content) || !url.includes('?')) {
    return fullAddress(url);
  }
  const asked = call<UploadedFile>('POST', FILE_CALLS.address, { body: { key }, quiet: true });
  return fullAddress(await asked.then((file) => file.url).catch(() => url));
}
