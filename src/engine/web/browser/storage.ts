import type { Tag } from '../../../config/tags';
import type { HospitalNode, UserInfo } from '../../core/wire/calls';
import type { Settings } from './settings';

/** What local storage holds, each value as JSON. */
interface Stored {
  token: string;
  userInfo: UserInfo;
  defaultRoute: string;
  permissions: readonly Tag[];
  departmentTree: readonly HospitalNode[];
  /** When `departmentTree` was cached, in milliseconds since 1970. */
  cts: number;
  /** The names of the local databases that the user has opened. */
  databases: readonly string[];
  'layout-setting': Partial<Settings>;
  [columnsOfRoute: `columns-${string}`]: unknown;
  /** Anything else that must go when the user does. */
  [ofTheUser: `user:${string}`]: unknown;
}

const USER_KEYS = [
  'token',
  'userInfo',
  'defaultRoute',
  'permissions',
  'departmentTree',
  'cts',
  'databases',
];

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

/** Removes all that belongs to the user. Layout and column settings belong to the computer. */
export function forgetUser(): void {
  readStored('databases')?.forEach((name) => indexedDB.deleteDatabase(name));
  Object.keys(localStorage)
    .filter((key) => USER_KEYS.includes(key) || key.startsWith('user:'))
    .forEach((key) => localStorage.removeItem(key));
}
