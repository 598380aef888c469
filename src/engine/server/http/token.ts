import { randomBytes } from 'node:crypto';

/** What opens a page with no login: 128 random bits, as 32 hex digits. */
export function newToken(): string {
  return randomBytes(16).toString('hex');
}
