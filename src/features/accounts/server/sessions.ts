// Opens, finds and ends sessions, with the idle limit and password expiry of the strict policy.
import { hash, randomBytes } from 'node:crypto';
import { and, eq, gt, lt, sql } from 'drizzle-orm';
import {
  remembered,
  STRICT,
  type Deployment,
  type PasswordDue,
  type PasswordPolicy,
} from '@/config';
import { newPasswordProblem } from '@/engine/core/credentials';
import { IDLE_HEADER } from '@/engine/core/wire';
import type { Database } from '@/engine/server/database';
import { followRegions, REGIONS_STAMP } from '@/engine/server/database/regions';
import type { UserPrincipal } from '@/engine/server/gateway';
import type { Authentication, Call, Session } from '@/engine/server/http/endpoint';
import { Code, Refusal } from '@/engine/server/refusal';
import {
  accountColumn,
  findAccount,
  obstacleTo,
  selectAccounts,
  userPrincipal,
  type Account,
} from './account';
import { credential, session as sessions } from './tables';

const LIFETIME_DAYS = 7;

interface SessionTerms {
  readonly passwordDue: PasswordDue | null;
  /** When its user was last active. Null if it was opened with no idle limit. */
  readonly usedAt: Date | null;
}

interface AccountSession extends Session, SessionTerms {
  readonly tokenHash: string;
  readonly account: Account;
  readonly knownRights: string;
}

function sessionEnded(): Refusal {
  return new Refusal(Code.unauthenticated, [
    '登录已失效，请重新登录',
    'Your session has ended. Sign in again',
  ]);
}

/** All that decides what the browser offers a user. When it changes, calls are answered with 498. */
function rightsFingerprint({ viewer }: UserPrincipal): string {
  return JSON.stringify([viewer.role, viewer.tags, viewer.hospitalId, viewer.territory]);
}

/** Gives the new session's token. Only its hash is stored. */
export function openSession(
  db: Database,
  account: Account,
  deployment: Deployment,
  terms: SessionTerms,
): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  return db.transaction(async (transaction) => {
    // The password may have been changed while it was being checked, and this session would
    // then outlive the change.
    const [current] = await transaction
      .select()
      .from(credential)
      .where(eq(credential.accountId, account.id))
      .for('share');
    if (current?.hash !== account.hash) {
      throw sessionEnded();
    }
    await transaction.insert(sessions).values({
      ...terms,
      tokenHash: hash('sha256', token),
      accountId: account.id,
      deployment: deployment.name,
      knownRights: rightsFingerprint(userPrincipal(account, deployment)),
      expiresAt: sql`now() + make_interval(days => ${LIFETIME_DAYS})`,
    });
    return token;
  });
}

interface LookUp {
  execute(values: {
    tokenHash: string;
  }): Promise<
    { stored?: typeof sessions.$inferSelect; account?: Account; regions?: string | null }[]
  >;
}

/** Every call runs this query, so it is built once, and planned once on each connection. */
const lookUpIn = remembered((db: Database): LookUp =>
  selectAccounts(db, { stored: sessions, regions: REGIONS_STAMP })
    .innerJoin(sessions, eq(sessions.accountId, accountColumn('id')))
    .where(
      and(eq(sessions.tokenHash, sql.placeholder('tokenHash')), gt(sessions.expiresAt, sql`now()`)),
    )
    .prepare('session'),
);

function whyNotReady(passwordDue: PasswordDue | null, rightsChanged: boolean): Refusal | undefined {
  if (passwordDue === 'oneTime') {
    return new Refusal(Code.forbidden, ['请先修改初始密码', 'Change your one-time password first']);
  }
  if (passwordDue) {
    return new Refusal(Code.forbidden, ['请先修改密码', 'Change your password first']);
  }
  return rightsChanged
    ? new Refusal(Code.permissionsChanged, ['权限已被更改', 'Your permissions have changed'])
    : undefined;
}

/** Reads the account afresh on each call, so a change to it or its hospital holds at once. */
export async function findSession(
  db: Database,
  token: string | undefined,
  deployments: readonly Deployment[],
): Promise<AccountSession> {
  const tokenHash = hash('sha256', token ?? '');
  const [{ stored, account, regions } = {}] = await lookUpIn(db).execute({ tokenHash });
  const deployment = deployments.find(({ name }) => name === stored?.deployment);
  if (!stored || !account || !deployment) {
    throw sessionEnded();
  }
  await followRegions(db, regions);
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    throw new Refusal(Code.unauthenticated, obstacle);
  }
  const principal = userPrincipal(account, deployment);
  const { knownRights, usedAt } = stored;
  const passwordDue = account.oneTime ? 'oneTime' : stored.passwordDue;
  const notReady = whyNotReady(passwordDue, knownRights !== rightsFingerprint(principal));
  return { tokenHash, account, principal, knownRights, passwordDue, usedAt, notReady };
}

/** Notes that the browser now knows the user's rights, which ends the 498 answers. */
export async function noteRightsKnown(db: Database, session: AccountSession): Promise<void> {
  const knownRights = rightsFingerprint(session.principal);
  if (knownRights !== session.knownRights) {
    await db.update(sessions).set({ knownRights }).where(eq(sessions.tokenHash, session.tokenHash));
  }
}

export async function closeSession(db: Database, { tokenHash }: AccountSession): Promise<void> {
  await db.delete(sessions).where(eq(sessions.tokenHash, tokenHash));
}

export async function forgetExpiredSessions(db: Database): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, sql`now()`));
}

const MINUTE_MS = 60_000;

async function whyPasswordIsDue(
  db: Database,
  { id }: Account,
  password: string,
): Promise<PasswordDue | null> {
  if (newPasswordProblem(password, 'strict')) {
    return 'weak';
  }
  const isOld = lt(credential.changedAt, sql`now() - make_interval(days => ${STRICT.lifeDays})`);
  return (await db.$count(credential, and(eq(credential.accountId, id), isOld))) ? 'expired' : null;
}

/** Decided at sign-in: only then is the password known, and it cannot expire in the middle of work. */
export async function termsFor(
  db: Database,
  policy: PasswordPolicy,
  account: Account,
  password: string,
): Promise<SessionTerms> {
  return policy === 'strict'
    ? { passwordDue: await whyPasswordIsDue(db, account, password), usedAt: new Date() }
    : { passwordDue: null, usedAt: null };
}

/**
 * Refuses a session that has been idle too long. Otherwise records its use, at most once a minute.
 * `idle` is the browser's count of the seconds since the user last touched the page.
 */
async function keepAwake(
  db: Database,
  { tokenHash, usedAt }: AccountSession,
  idle: unknown,
): Promise<void> {
  if (!usedAt) {
    // The session was opened before the strict policy was set, so its password was never checked.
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

export const authentication: Authentication = {
  async authenticate({ db, deployments, safeguards }, headers) {
    const session = await findSession(db, headers.authorization, deployments);
    if (safeguards.passwordPolicy === 'strict') {
      await keepAwake(db, session, headers[IDLE_HEADER.toLowerCase()]);
    }
    return session;
  },
  async isActive(db, accountId) {
    const account = await findAccount(db, eq(accountColumn('id'), accountId));
    return account?.enabled === true && account.hospitalEnabled !== false;
  },
};

/** The call's session, with all that `authentication` has put in it. */
export function accountSession({ session }: Call): AccountSession {
  return session as AccountSession;
}
