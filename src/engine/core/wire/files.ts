// The calls that move files, and the shapes they carry.
import type { MediaType } from '@/config';

export const FILE_CALLS = {
  token: '/api/file/upload/token',
  sign: '/api/file/cos/sign',
  /** Takes the token form and the content-hash form, unless a deployment has its own path. */
  upload: '/api/file/upload',
  /** Takes the signed form when no COS bucket is set. */
  signedUpload: '/api/file/cos/upload',
  address: '/api/file/address',
  /** Followed by a file's key. */
  content: '/api/file/content/',
} as const;

/** A file as a row holds it. A write need only give `key`, `duration` and `thumbnail`. */
export interface StoredFile {
  readonly key: string;
  readonly name: string;
  readonly type: MediaType;
  /** Detected from the content. */
  readonly mime: string;
  readonly size: number;
  /** In seconds, as the uploader's browser read it. */
  readonly duration?: number;
  readonly thumbnail?: StoredFile;
}

/** A file as the API gives it. */
export interface UploadedFile extends StoredFile {
  /** A path below the API's base. A private file's is signed, and soon expires. */
  readonly url: string;
  readonly thumbnail?: UploadedFile;
}

/** What the signed form is filled in with. The key of each file starts with `path`. */
export interface UploadSignature {
  readonly url: string;
  readonly path: string;
  readonly policy: string;
  readonly 'q-sign-algorithm': string;
  readonly 'q-ak': string;
  /** Start and end, in Unix seconds, joined by a semicolon. */
  readonly 'q-key-time': string;
  readonly 'q-signature': string;
  readonly 'x-oss-security-token'?: string;
}

/** Keys go into addresses unescaped, so no segment has a special character or starts with a dot. */
export function isFileKey(key: unknown): key is string {
  return typeof key === 'string' && key.length <= 200 && /^\w[\w.-]*(\/\w[\w.-]*)*$/.test(key);
}

const MAX_NAME_LENGTH = 120;

/** Drops characters that could disguise a name or break a header. A long name keeps its end. */
export function cleanName(name: string): string {
  const visible = name.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '').replace(/[\\/]/g, '_');
  return Array.from(visible.trim()).slice(-MAX_NAME_LENGTH).join('') || 'file';
}
