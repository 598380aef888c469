// Opens, finds and ends sessions, with the idle limit and password expiry of the strict policy.
import { hash, randomBytes } from 'node:crypto';
import { and, eq, lt, lte, sql } from 'drizzle-orm';
import {
  remembered,
  STRICT,
  type Deployment,
  type Label,
  type PasswordDue,
  type PasswordPolicy,
} from '@/config';
import { newPasswordProblem } from '@/engine/core/credentials';
import { IDLE_HEADER } from '@/engine/core/wire';
import type { Database } from '@/engine/server/database';
import { followRegions, REGIONS_STAMP } from '@/engine/server/database/regions';
import type { UserPrincipal } from '@/engine/server/gateway';
import type { Authentication, Call, OpenCall, Session } from '@/engine/server/http/endpoint';
import { Code, Refusal } from '@/engine/server/refusal';
import {
  accountColumn,
  findAccount,
  lockAccount,
  needsFactor,
  obstacleTo,
  selectAccounts,
  userPrincipal,
  type Account,
} from './account';
import { guessableOnSite } from './guessable';
import { deviceHash, rememberDevice } from './lockout';
import { browserIn } from './loginLog';
import { credential, session as sessions } from './tables';

const LIFETIME_DAYS = 7;
/** An expired session is told from a revoked one this long, since a tablet keeps its visits through the first. */
const REMEMBERED_DAYS = 30;

type Stored = typeof sessions.$inferSelect;

type SessionTerms = Pick<Stored, 'passwordDue' | 'usedAt'>;

interface AccountSession extends Session, Stored {
  readonly account: Account;
}

export function sessionEnded(lapsed?: true): Refusal {
  return new Refusal(
    Code.unauthenticated,
    ['登录已失效，请重新登录', 'Your session has ended. Sign in again'],
    { lapsed },
  );
}

/** All that decides what the browser offers a user. When it changes, calls are answered with 498. */
function rightsFingerprint({ viewer }: UserPrincipal): string {
  return JSON.stringify([viewer.role, viewer.tags, viewer.hospitalId, viewer.territory]);
}

/** Gives the new session's token. Only its hash is stored. */
export function openSession(
  { db, deployment, ip, userAgent, deviceKey }: OpenCall,
  account: Account,
  terms: SessionTerms,
): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  const device = deviceHash(deviceKey);
  return db.transaction(async (transaction) => {
    // The password may have been changed, or a second factor added, while it was being checked.
    // This session would then outlive the change.
    const secondFactor = await lockAccount(transaction, account.id, 'share');
    const [current] = await transaction
      .select()
      .from(credential)
      .where(eq(credential.accountId, account.id))
      .for('share');
    if (current?.hash !== account.hash || secondFactor !== account.secondFactor) {
      throw sessionEnded();
    }
    await transaction.insert(sessions).values({
      ...terms,
      device,
      seenAt: new Date(),
      address: ip,
      browser: browserIn(userAgent),
      tokenHash: hash('sha256', token),
      accountId: account.id,
      deployment: deployment.name,
      knownRights: rightsFingerprint(userPrincipal(account, deployment)),
      expiresAt: sql`now() + make_interval(days => ${LIFETIME_DAYS})`,
    });
    if (device) {
      await rememberDevice(transaction, account.id, device);
    }
    return token;
  });
}

interface LookUp {
  execute(values: {
    tokenHash: string;
  }): Promise<{ stored?: Stored; account?: Account; regions?: string | null; expired?: unknown }[]>;
}

/** Every call runs this query, so it is built once, and planned once on each connection. */
const lookUpIn = remembered((db: Database): LookUp =>
  selectAccounts(db, {
    stored: sessions,
    regions: REGIONS_STAMP,
    expired: lte(sessions.expiresAt, sql`now()`),
  })
    .innerJoin(sessions, eq(sessions.accountId, accountColumn('id')))
    .where(eq(sessions.tokenHash, sql.placeholder('tokenHash')))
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
  lapsedToo = false,
): Promise<AccountSession> {
  const tokenHash = hash('sha256', token ?? '');
  const [{ stored, account, regions, expired } = {}] = await lookUpIn(db).execute({ tokenHash });
  const deployment = deployments.find(({ name }) => name === stored?.deployment);
  if (!stored || !account || !deployment) {
    throw sessionEnded();
  }
  await followRegions(db, regions);
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    throw new Refusal(Code.unauthenticated, obstacle);
  }
  if (expired && !lapsedToo) {
    throw sessionEnded(true);
  }
  const principal = userPrincipal(account, deployment);
  const passwordDue = account.oneTime ? 'oneTime' : stored.passwordDue;
  // A lapsed session cannot reload its rights.
  const rightsChanged = !lapsedToo && stored.knownRights !== rightsFingerprint(principal);
  const notReady = whyNotReady(passwordDue, rightsChanged);
  return { ...stored, account, principal, passwordDue, notReady };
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
  await db
    .delete(sessions)
    .where(lt(sessions.expiresAt, sql`now() - make_interval(days => ${REMEMBERED_DAYS})`));
}

const MINUTE_MS = 60_000;

async function whyPasswordIsDue(
  db: Database,
  policy: PasswordPolicy,
  account: Account,
  password: string,
): Promise<PasswordDue | null> {
  if (newPasswordProblem(password, policy) ?? (await guessableOnSite(db, password, account))) {
    return 'weak';
  }
  const isOld = and(
    eq(credential.accountId, account.id),
    lt(credential.changedAt, sql`now() - make_interval(days => ${STRICT.lifeDays})`),
  );
  return policy === 'strict' && (await db.$count(credential, isOld)) ? 'expired' : null;
}

/** Decided at sign-in: only then is the password known, and it cannot expire in the middle of work. */
export async function termsFor(
  db: Database,
  policy: PasswordPolicy,
  account: Account,
  password: string,
): Promise<SessionTerms> {
  return {
    passwordDue: await whyPasswordIsDue(db, policy, account, password),
    usedAt: policy === 'strict' ? new Date() : null,
  };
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
    throw new Refusal(
      Code.unauthenticated,
      [
        `${STRICT.idleMinutes}分钟未操作，已自动退出，请重新登录`,
        `You were signed out after ${STRICT.idleMinutes} idle minutes. Sign in again`,
      ],
      { lapsed: true },
    );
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

/** Notes when and where the session was last used, at most once a minute. */
async function noteSeen(
  db: Database,
  { tokenHash, seenAt }: AccountSession,
  address: string,
  userAgent: string | undefined,
): Promise<void> {
  if (!seenAt || Date.now() - seenAt.getTime() >= MINUTE_MS) {
    await db
      .update(sessions)
      .set({ seenAt: new Date(), address, browser: browserIn(userAgent) })
      .where(eq(sessions.tokenHash, tokenHash))
      // A database that takes no writes, as on a full disk, must still serve reads.
      .catch(() => undefined);
  }
}

export function isFactorDue(account: Account, policy: PasswordPolicy): boolean {
  return needsFactor(account, policy) && !account.secondFactor;
}

export const authentication: Authentication = {
  async authenticate({ db, deployments, safeguards }, headers, address, lapsedToo) {
    const { passwordPolicy } = safeguards;
    const session = await findSession(db, headers.authorization, deployments, lapsedToo);
    if (passwordPolicy === 'strict' && !lapsedToo) {
      await keepAwake(db, session, headers[IDLE_HEADER.toLowerCase()]);
    }
    await noteSeen(db, session, address, headers['user-agent']);
    if (session.notReady || !isFactorDue(session.account, passwordPolicy)) {
      return session;
    }
    const reason: Label = ['请先开启两步验证', 'Set up two-step sign-in first'];
    return { ...session, notReady: new Refusal(Code.forbidden, reason) };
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
