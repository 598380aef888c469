import { eq, lt, sql } from 'drizzle-orm';
import { Code } from '../../protocol/answer';
import type { Database } from '../database/connection';
import { loginAttempt } from '../database/systemTables';
import { Refusal } from '../refusal';
import { matchesHash } from './passwords';

const MAX_ATTEMPTS = 5;
const LOCK_MINUTES = 15;

async function countAttempt(db: Database, phone: string): Promise<void> {
  const { count, forgetAt } = loginAttempt;
  const later = sql`now() + make_interval(mins => ${LOCK_MINUTES})`;
  const [attempt] = await db
    .insert(loginAttempt)
    .values({ phone, count: 1, forgetAt: later })
    .onConflictDoUpdate({
      target: loginAttempt.phone,
      set: {
        count: sql`case when ${forgetAt} < now() then 1 else ${count} + 1 end`,
        // Knocking on a locked account does not lengthen the lock.
        forgetAt: sql`case when ${forgetAt} < now() or ${count} < ${MAX_ATTEMPTS} then ${later} else ${forgetAt} end`,
      },
    })
    .returning({
      count,
      minutes: sql<number>`ceil(extract(epoch from ${forgetAt} - now()) / 60)::integer`,
    });
  if (attempt && attempt.count > MAX_ATTEMPTS) {
    throw new Refusal(Code.tooMany, [
      `密码错误次数过多，请${attempt.minutes}分钟后再试`,
      `Too many wrong passwords. Try again in ${attempt.minutes} min`,
    ]);
  }
}

export async function forgetAttempts(db: Database, phone: string): Promise<void> {
  await db.delete(loginAttempt).where(eq(loginAttempt.phone, phone));
}

export async function forgetOldAttempts(db: Database): Promise<void> {
  await db.delete(loginAttempt).where(lt(loginAttempt.forgetAt, sql`now()`));
}

/** The attempt counts before it is checked, so guesses sent all at once get no extra tries. */
export async function tryPassword(
  db: Database,
  phone: string,
  password: string,
  hash: string | null | undefined,
): Promise<boolean> {
  await countAttempt(db, phone);
  const matches = await matchesHash(password, hash);
  if (matches) {
    await forgetAttempts(db, phone);
  }
  return matches;
}
