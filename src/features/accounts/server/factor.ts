// Stores an account's second factor, and checks its codes: TOTP, and recovery codes.
import { hash } from 'node:crypto';
import { and, arrayContains, eq, lt, sql } from 'drizzle-orm';
import { Secret, TOTP } from 'otpauth';
import type { Database } from '@/engine/server/database';
import { decideAbout } from '@/engine/server/ledger';
import { admin } from '@/resources/admin';
import type { NewFactor } from '../calls';
import { changedFactors, clearFactor, recordSpentCodes, SPENT } from './factorDecisions';
import { randomText } from './passwords';
import { factor } from './tables';

const RECOVERY_CODES = 10;

/** Without the characters that people misread. */
const RECOVERY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** Apps show a code in groups, and a Chinese keyboard may type it full-width. */
function bare(code: string): string {
  return code.normalize('NFKC').replace(/[\s-]/g, '').toLowerCase();
}

export function newFactor(issuer: string, label: string): NewFactor {
  const secret = new Secret();
  // In the address, a colon ends the issuer.
  const totp = new TOTP({ issuer: issuer.replaceAll(':', ' '), label, secret });
  return { secret: secret.base32, uri: totp.toString() };
}

/** The 30-second step whose code this is: the present one or, since clocks drift, a neighbour. */
export function stepOf(secret: string, code: string): number | undefined {
  const [token, timestamp] = [bare(code), Date.now()];
  const totp = new TOTP({ secret });
  const offset = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return offset === null ? undefined : totp.counter({ timestamp }) + offset;
}

function recoveryHash(code: string): string {
  return hash('sha256', bare(code));
}

/** Replaces the account's recovery codes. Only their hashes are stored. */
export async function renewRecoveryCodes(db: Database, accountId: number): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    Array.from({ length: 3 }, () => randomText(RECOVERY_ALPHABET, 4)).join('-'),
  );
  await db
    .update(factor)
    .set({ recoveryHashes: codes.map(recoveryHash) })
    .where(eq(factor.accountId, accountId));
  await recordSpentCodes(
    db,
    accountId,
    codes.map((_, index) => index + 1),
  );
  return codes;
}

export async function recoveryCodesLeft(db: Database, accountId: number): Promise<number> {
  const [stored] = await db.select().from(factor).where(eq(factor.accountId, accountId));
  return stored?.recoveryHashes.filter((one) => one !== SPENT).length ?? 0;
}

/** Gives the account this factor, or with none takes its factor away. Call it in a transaction. */
export async function storeFactor(
  db: Database,
  accountId: number,
  confirmed?: { readonly secret: string; readonly lastStep: number },
): Promise<void> {
  await clearFactor(db, accountId, confirmed !== undefined);
  await decideAbout(db, changedFactors, admin, [accountId], confirmed !== undefined);
  if (confirmed) {
    await db.insert(factor).values({ accountId, ...confirmed, recoveryHashes: [] });
  }
}

/** False after a restore from before the account's authenticator was set up. */
export async function hasSecret(db: Database, accountId: number): Promise<boolean> {
  return (await db.$count(factor, eq(factor.accountId, accountId))) > 0;
}

/** A backup does not know which codes were used in the moments before its restore. */
export async function spendRecentCodes(db: Database): Promise<void> {
  await db.update(factor).set({ lastStep: sql`greatest(${factor.lastStep}, ${TOTP.counter()})` });
}

/** Uses the code up, if it is right. One statement does it, so only one of two callers succeeds. */
export async function spendCode(
  db: Database,
  accountId: number,
  code: string,
): Promise<'totp' | 'recovery' | undefined> {
  const isOwn = eq(factor.accountId, accountId);
  const [stored] = await db.select().from(factor).where(isOwn);
  const step = stored && stepOf(stored.secret, code);
  if (stored && step) {
    const spent = await db
      .update(factor)
      .set({ lastStep: step })
      .where(and(isOwn, eq(factor.secret, stored.secret), lt(factor.lastStep, step)))
      .returning({ accountId: factor.accountId });
    return spent.length > 0 ? 'totp' : undefined;
  }
  const used = recoveryHash(code);
  const place = (stored?.recoveryHashes.indexOf(used) ?? -1) + 1;
  return db.transaction(async (transaction) => {
    const spent = await transaction
      .update(factor)
      .set({ recoveryHashes: sql`array_replace(${factor.recoveryHashes}, ${used}, ${SPENT})` })
      .where(and(isOwn, arrayContains(factor.recoveryHashes, [used])))
      .returning({ accountId: factor.accountId });
    if (spent.length === 0) {
      return undefined;
    }
    await recordSpentCodes(transaction, accountId, [place]);
    return 'recovery';
  });
}
