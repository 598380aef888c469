// The signed, expiring addresses of files. They are added as an answer leaves, so none is stored.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { remembered } from '@/config';
import { childTables, rowsIn } from '../../core/childTable';
import { holdsFiles } from '../../core/fileFields';
import { fieldEntries, type Resource, type Values } from '../../core/resource';
import { FILE_CALLS, type StoredFile, type UploadedFile } from '../../core/wire';
import type { FileService } from './service';

export function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

export function sameSignature(one: string, other: string): boolean {
  const [first, second] = [Buffer.from(one), Buffer.from(other)];
  return first.length === second.length && timingSafeEqual(first, second);
}

/** Proof that this site allowed `claim` until `expires`, in Unix seconds. */
export function issuePass(secret: string, claim: string, expires: number): string {
  const signature = createHmac('sha256', secret).update(`${expires} ${claim}`).digest('base64url');
  return `${expires}.${signature}`;
}

export function isValidPass(secret: string, claim: string, pass: string): boolean {
  const expires = Number.parseInt(pass, 10);
  return expires > nowInSeconds() && sameSignature(pass, issuePass(secret, claim, expires));
}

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

const fileFields = remembered(({ fields }: Resource) => fieldEntries(fields, holdsFiles));

/** The row, with an address on each of its files. */
export function withAddresses<R extends Values>(
  service: FileService,
  resource: Resource,
  row: R,
): R {
  const addressed: Values = {};
  for (const [name, field] of fileFields(resource)) {
    const value = row[name];
    if (value) {
      const add = (file: unknown): UploadedFile =>
        withAddress(service, file as StoredFile, field.public);
      addressed[name] = Array.isArray(value) ? value.map(add) : add(value);
    }
  }
  for (const { name, rows } of childTables(resource).filter((table) => table.name in row)) {
    addressed[name] = rowsIn(row[name]).map((each) => withAddresses(service, rows, each));
  }
  return { ...row, ...addressed };
}
