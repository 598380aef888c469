// Counts wrong passwords and codes. A browser that has signed in to the account has its own count,
// so that a stranger cannot lock the owner out.
import { hash } from 'node:crypto';
import { and, eq, lt, ne, sql } from 'drizzle-orm';
import { tableOf, type Database } from '@/engine/server/database';
import {
  countAttempt,
  excuseAttempt,
  forgetAttempts,
  isExhausted,
  type Limit,
} from '@/engine/server/http/limits';
import { admin } from '@/resources/admin';
import { accountColumn } from './account';
import { device } from './tables';

/** Counted by phone, so an unknown phone locks as a known one does and reveals nothing. */
const BY_PHONE: Limit = {
  kind: 'password',
  attempts: 5,
  minutes: 15,
  message: (minutes) => [
    `密码错误次数过多，请${minutes}分钟后再试`,
    `Too many wrong passwords. Try again in ${minutes} min`,
  ],
};

const BY_DEVICE: Limit = { ...BY_PHONE, kind: 'device' };

/** An account's known browsers together, so that collecting their keys gains no guesses. */
const BY_ALL_DEVICES: Limit = { ...BY_PHONE, kind: 'devices', attempts: 10 };

/** Longer than a year, since some staff work one season of each. */
const REMEMBERED_DAYS = 400;

/** Who is trying a secret: the counts that a failure goes to. */
export interface Guesser {
  readonly isKnown: boolean;
  readonly counts: readonly (readonly [Limit, subject: string])[];
}

/** A browser's key as it is stored. One too short to be unguessable counts as none. */
export function deviceHash(key: string | undefined): string | null {
  return key && /^[\w-]{32,128}$/.test(key) ? hash('sha256', key) : null;
}

function deviceSubject(accountId: number, keyHash: string): string {
  return `${accountId} ${keyHash}`;
}

export async function guesserAt(
  db: Database,
  phone: string,
  keyHash: string | null,
): Promise<Guesser> {
  const [known] = await db
    .select({ id: device.accountId, keyHash: device.keyHash })
    .from(device)
    .innerJoin(tableOf(admin), eq(accountColumn('id'), device.accountId))
    .where(and(eq(accountColumn('phone'), phone), eq(device.keyHash, keyHash ?? '')));
  return {
    isKnown: known !== undefined,
    counts: known
      ? [
          [BY_DEVICE, deviceSubject(known.id, known.keyHash)],
          [BY_ALL_DEVICES, String(known.id)],
        ]
      : [[BY_PHONE, phone]],
  };
}

/**
 * Runs `check` unless the guesser is locked. A right answer leaves earlier failures counted, or
 * someone with the password could give it between guesses at the code.
 */
export async function guess<Outcome>(
  db: Database,
  { counts }: Guesser,
  check: () => Promise<Outcome>,
): Promise<Outcome> {
  for (const [limit, subject] of counts) {
    await countAttempt(db, limit, subject);
  }
  const outcome = await check();
  for (const [limit, subject] of outcome ? counts : []) {
    await excuseAttempt(db, limit, subject);
  }
  return outcome;
}

export async function isLocked(db: Database, { counts }: Guesser): Promise<boolean> {
  const spent = await Promise.all(counts.map(([limit, key]) => isExhausted(db, limit, key)));
  return spent.includes(true);
}

/** After a whole sign-in. One from a known browser leaves the strangers' count as it is. */
export async function forgive(db: Database, { counts }: Guesser): Promise<void> {
  for (const [limit, subject] of counts) {
    await forgetAttempts(db, limit, subject);
  }
}

export function unlockPhone(db: Database, ...phones: string[]): Promise<void> {
  return forgetAttempts(db, BY_PHONE, ...phones);
}

export async function unlockDevices(db: Database, accountId: number): Promise<void> {
  const known = await db.select().from(device).where(eq(device.accountId, accountId));
  const subjects = known.map(({ keyHash }) => deviceSubject(accountId, keyHash));
  await forgetAttempts(db, BY_DEVICE, ...subjects);
  await forgetAttempts(db, BY_ALL_DEVICES, String(accountId));
}

export async function rememberDevice(
  db: Database,
  accountId: number,
  keyHash: string,
): Promise<void> {
  await db
    .insert(device)
    .values({ accountId, keyHash })
    .onConflictDoUpdate({
      target: [device.accountId, device.keyHash],
      set: { signedInAt: sql`now()` },
    });
}

/** Whoever knew the former password, or got in without a code, is a stranger again. */
export async function forgetOtherDevices(
  db: Database,
  accountId: number,
  kept: string | null,
): Promise<void> {
  await db
    .delete(device)
    .where(and(eq(device.accountId, accountId), ne(device.keyHash, kept ?? '')));
}

export async function forgetUnusedDevices(db: Database): Promise<void> {
  const cutOff = sql`now() - make_interval(days => ${REMEMBERED_DAYS})`;
  await db.delete(device).where(lt(device.signedInAt, cutOff));
}
