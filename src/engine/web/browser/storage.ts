import type { Tag } from '@/config';
import type { UserInfo } from '../../core/wire';
import type { Settings } from './settings';

/** What local storage holds, each value as JSON. A feature adds its keys with `declare module`. */
export interface Stored {
  token: string;
  /** The browser's key for signing in. It outlasts every session. */
  device: string;
  userInfo: UserInfo;
  defaultRoute: string;
  permissions: readonly Tag[];
  /** The names of the local databases that the user has opened. */
  databases: readonly string[];
  'layout-setting': Partial<Settings>;
  [columnsOfRoute: `columns-${string}`]: unknown;
  /** Anything else that must go when the user does. */
  [ofTheUser: `user:${string}`]: unknown;
}

/** Undefined when the key is missing or holds no JSON. */
export function readStored<Key extends keyof Stored>(key: Key): Stored[Key] | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? 'null') as Stored[Key] | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored<Key extends keyof Stored>(key: Key, value: Stored[Key]): void {
  localStorage.setItem(key, JSON.stringify(value));
}

export function removeStored(key: keyof Stored): void {
  localStorage.removeItem(key);
}

/** Long enough for the browser to have read the file, also after asking where to save it. */
const BLOB_LIFE_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function saveBlob(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), BLOB_LIFE_MS);
}
