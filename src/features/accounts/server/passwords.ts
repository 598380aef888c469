// Makes, hashes and stores passwords.
import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { Role } from '@/config';
import { newPasswordProblem } from '@/engine/core/credentials';
import { setting, type Database } from '@/engine/server/database';
import type { Account } from './account';
import { recordPassword } from './decisions';
import { credential, session } from './tables';

/** scrypt's N, as a power of two. Each hash records its own, so this can rise later. */
const COST = 15;

/** A random password has 69 bits, which no guessing reaches however cheap each guess is. */
const RANDOM_COST = 4;

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  const options = { N: 2 ** cost, r: 8, p: 1, maxmem: 2 ** (cost + 11) };
  return new Promise((resolve, reject) => {
    scrypt(password, salt, 32, options, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hashPassword(password: string, cost: number = COST): Promise<string> {
  const salt = randomBytes(16).toString('base64');
  return ['scrypt', cost, salt, (await derive(password, salt, cost)).toString('base64')].join('$');
}

/** Without a hash it still does the work, so that an unknown phone takes as long as a known one. */
export async function matchesHash(
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  const [, cost = COST, salt = '', expected] = hash?.split('$') ?? [];
  const derived = await derive(password, salt, Number(cost));
  if (Number(cost) === RANDOM_COST) {
    // A quick answer would tell which phones have a one-time password.
    await derive(password, salt, COST);
  }
  return expected !== undefined && timingSafeEqual(derived, Buffer.from(expected, 'base64'));
}

export function randomText(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('');
}

/** Meets every policy. Leaves out the characters that people misread: 0 and O, 1, l and I. */
export function randomPassword(): string {
  const alphabet = 'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';
  const password = randomText(alphabet, 12);
  return newPasswordProblem(password, 'strict') ? randomPassword() : password;
}

/** Cheap enough to make hundreds of in one transaction. */
export async function oneTimeCredential(): Promise<{ password: string; hash: string }> {
  const password = randomPassword();
  return { password, hash: await hashPassword(password, RANDOM_COST) };
}

export async function revokeSessions(db: Database, ...accountIds: number[]): Promise<void> {
  await db.delete(session).where(inArray(session.accountId, accountIds));
}

/** Replaces the account's password, and signs it out everywhere. Call it in a transaction. */
export async function storePassword(
  db: Database,
  accountId: number,
  password: { hash: string; oneTime: boolean },
): Promise<void> {
  await db
    .insert(credential)
    .values({ accountId, ...password })
    .onConflictDoUpdate({
      target: credential.accountId,
      set: { ...password, changedAt: sql`now()` },
    });
  await recordPassword(db, accountId);
  await revokeSessions(db, accountId);
}

/**
 * Gives the site's first super admin the password that is printed. It stays in the journal, so the
 * pages ask for another at once. The API takes it, so that a script can set the site up.
 */
export async function issueFirstPassword(db: Database, accountId: number): Promise<string> {
  const { password, hash } = await oneTimeCredential();
  await storePassword(db, accountId, { hash, oneTime: false });
  await db.insert(setting).values({ name: 'firstPassword', value: hash });
  return password;
}

export async function hasFirstPassword(db: Database, { role, hash }: Account): Promise<boolean> {
  const isFirst = and(eq(setting.name, 'firstPassword'), eq(setting.value, hash ?? ''));
  return role === Role.superAdmin && (await db.$count(setting, isFirst)) > 0;
}
