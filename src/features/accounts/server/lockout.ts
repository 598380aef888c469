import {
  countAttempt,
  forgetAttempts,
  isExhausted,
  type Limit,
} from '../../../engine/server/attempts';
import type { Database } from '../../../engine/server/database/connection';
import { matchesHash } from './passwords';

/** By phone, so unknown ones lock like known ones. */
const PASSWORDS: Limit = {
  kind: 'password',
  attempts: 5,
  minutes: 15,
  message: (minutes) => [
    `密码错误次数过多，请${minutes}分钟后再试`,
    `Too many wrong passwords. Try again in ${minutes} min`,
  ],
};

export function unlock(db: Database, phone: string): Promise<void> {
  return forgetAttempts(db, PASSWORDS, phone);
}

export function isLocked(db: Database, phone: string): Promise<boolean> {
  return isExhausted(db, PASSWORDS, phone);
}

export async function tryPassword(
  db: Database,
  phone: string,
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  await countAttempt(db, PASSWORDS, phone);
  const matches = await matchesHash(password, hash);
  if (matches) {
    await unlock(db, phone);
  }
  return matches;
}
