// What lets a user with visits on the device start without the server, and what becomes of it when
// their session runs out.
import { readStored, removeStored } from '@/engine/web/browser/storage';
import type { CurrentSite } from '@/engine/web/browser/site';
import type { Dictionaries } from './dictionaries';

export const KEPT_DATABASE = 'kept-visits';

interface Keeper {
  readonly userId: number;
  /** The last day on which any of the visits is kept. */
  readonly until: string;
}

interface Locked extends Keeper {
  /** It opens nothing any more. The server still tells by it whether the account has been lost. */
  readonly token: string;
  /** All that the user had stored, under the key from their password. */
  readonly sealed?: string;
}

declare module '@/engine/web/browser/storage' {
  interface Stored {
    'user:offline': Keeper & { readonly dictionaries: Dictionaries };
    /** As the server last gave it, on a device that has kept a visit. */
    site: CurrentSite;
    /** A doctor's `unlockKey`. */
    'user:unlock': string;
    /** From the lapse of a session until somebody signs in. */
    locked: Locked;
  }
}

export function dropKeptVisits(): void {
  removeStored('locked');
  removeStored('user:offline');
  indexedDB.deleteDatabase(KEPT_DATABASE);
}

/** OWASP's figure for PBKDF2 with SHA-256. */
const ITERATIONS = 600_000;

/** In hex. It rejects over plain HTTP, where nothing starts offline. */
export async function unlockKey(device: string, phone: string, password: string): Promise<string> {
  const [salt, secret] = [device + phone, password].map((text) => new TextEncoder().encode(text));
  const key = await crypto.subtle.importKey('raw', secret as BufferSource, 'PBKDF2', false, [
    'deriveBits',
  ]);
  const how = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: ITERATIONS };
  const bytes = new Uint8Array(await crypto.subtle.deriveBits(how, key, 256));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function keepsVisits(): boolean {
  return readStored('user:offline') !== undefined;
}

let onKeeping: (() => void) | undefined;

/** Runs `start` once: now, or when this or another window first keeps a visit. */
export function whenKeeping(start = onKeeping): void {
  onKeeping = keepsVisits() ? undefined : start;
  if (!onKeeping) {
    start?.();
  }
}
