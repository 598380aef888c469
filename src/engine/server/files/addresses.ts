// Addresses are added as an answer leaves, so none is ever stored, audited or replayed.
import { remembered } from '../../../config/collections';
import { holdsFiles } from '../../core/fileFields';
import type { Resource, Values } from '../../core/resource';
import { FILE_CALLS, type StoredFile, type UploadedFile } from '../../core/wire/files';
import type { FileService } from './service';
import { issuePass, isValidPass, nowInSeconds } from './signing';

const LIFE_SECONDS = 600;
/** Expiry moves in steps, so that for a while an address stays the same and browsers can cache it. */
const STEP_SECONDS = 300;

function passFor({ secret }: FileService, key: string): string {
  const expires = Math.ceil(nowInSeconds() / STEP_SECONDS) * STEP_SECONDS + LIFE_SECONDS;
  return issuePass(secret, `read ${key}`, expires);
}

export function mayRead({ secret }: FileService, key: string, pass: unknown): boolean {
  return typeof pass === 'string' && isValidPass(secret, `read ${key}`, pass);
}

export function withAddress(
  service: FileService,
  { thumbnail, ...file }: StoredFile,
  isPublic: boolean = false,
): UploadedFile {
  const query = isPublic ? '' : `?pass=${passFor(service, file.key)}`;
  return {
    ...file,
    url: FILE_CALLS.content + file.key + query,
    ...(thumbnail && { thumbnail: withAddress(service, thumbnail, isPublic) }),
  };
}

const fileFieldsOf = remembered(({ fields }: Resource) =>
  Object.entries(fields).flatMap(([name, field]) =>
    holdsFiles(field) ? [[name, field] as const] : [],
  ),
);

/** The row, with an address on each of its files. */
export function withAddresses<R extends Values>(
  service: FileService,
  resource: Resource,
  row: R,
): R {
  const addressed: Values = {};
  for (const [name, field] of fileFieldsOf(resource)) {
    const value = row[name];
    if (value) {
      const add = (file: unknown): UploadedFile =>
        withAddress(service, file as StoredFile, field.public);
      addressed[name] = Array.isArray(value) ? value.map(add) : add(value);
    }
  }
  return { ...row, ...addressed };
}
