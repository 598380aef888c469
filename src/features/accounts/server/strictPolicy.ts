// What the strict policy adds to a session: a password that falls due, and the idle limit.
import { and, eq, lt, sql } from 'drizzle-orm';
import { STRICT, type PasswordDue, type PasswordPolicy } from '../../../config/constants';
import { newPasswordProblem } from '../../../engine/core/credentials';
import { Code } from '../../../engine/core/wire/answer';
import type { Database } from '../../../engine/server/database/connection';
import { Refusal } from '../../../engine/server/refusal';
import type { Account } from './account';
import { sessionEnded, type Session, type SessionTerms } from './sessions';
import { credential, session as sessions } from './tables';

const MINUTE_MS = 60_000;

async function dueOf(db: Database, { id }: Account, password: string): Promise<PasswordDue | null> {
  if (newPasswordProblem(password, 'strict')) {
    return 'weak';
  }
  const isOld = lt(credential.changedAt, sql`now() - make_interval(days => ${STRICT.lifeDays})`);
  return (await db.$count(credential, and(eq(credential.accountId, id), isOld))) ? 'expired' : null;
}

/** Settled at sign-in: only then is the password known, and none then expires in mid-exam. */
export async function termsFor(
  db: Database,
  policy: PasswordPolicy,
  account: Account,
  password: string,
): Promise<SessionTerms> {
  return policy === 'strict'
    ? { passwordDue: await dueOf(db, account, password), usedAt: new Date() }
    : { passwordDue: null, usedAt: null };
}

/**
 * Refuses a session that has lain idle, and notes the use of any other, at most once a minute.
 * `idle` is the caller's word on how many seconds ago that use was.
 */
export async function keepAwake(
  db: Database,
  { tokenHash, usedAt }: Session,
  idle: unknown,
): Promise<void> {
  if (!usedAt) {
    // It was opened before the policy was, so its password is unchecked.
    throw sessionEnded();
  }
  const sinceNoted = Date.now() - usedAt.getTime();
  if (sinceNoted > STRICT.idleMinutes * MINUTE_MS) {
    throw new Refusal(Code.unauthenticated, [
      `${STRICT.idleMinutes}分钟未操作，已自动退出，请重新登录`,
      `You were signed out after ${STRICT.idleMinutes} idle minutes. Sign in again`,
    ]);
  }
  const idleMs = Math.max(Number(idle) || 0, 0) * 1000;
  if (sinceNoted - idleMs >= MINUTE_MS) {
    const used = new Date(Date.now() - idleMs);
    await db
      .update(sessions)
      .set({ usedAt: used })
      .where(and(eq(sessions.tokenHash, tokenHash), lt(sessions.usedAt, used)));
  }
}
