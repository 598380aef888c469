import { randomBytes } from 'node:crypto';
import { and, eq, gt, lt, sql } from 'drizzle-orm';
import { remembered } from '../../../config/collections';
import type { PasswordDue } from '../../../config/constants';
import type { Deployment } from '../../../config/deployment';
import { Code } from '../../../engine/core/wire/answer';
import type { Database } from '../../../engine/server/database/connection';
import { sha256 } from '../../../engine/server/digest';
import { Refusal } from '../../../engine/server/refusal';
import {
  accountColumn,
  obstacleTo,
  principalOf,
  selectAccounts,
  type Account,
  type UserPrincipal,
} from './account';
import { credential, session as sessions } from './tables';

const LIFETIME_DAYS = 7;

export interface SessionTerms {
  readonly passwordDue: PasswordDue | null;
  /** When its user was last active. Null if it was opened with no idle limit. */
  readonly usedAt: Date | null;
}

export interface Session extends SessionTerms {
  readonly tokenHash: string;
  readonly account: Account;
  readonly principal: UserPrincipal;
  /** Fixed at login. */
  readonly deployment: Deployment;
  readonly knownRights: string;
}

export function sessionEnded(): Refusal {
  return new Refusal(Code.unauthenticated, [
    '登录已失效，请重新登录',
    'Your session has ended. Sign in again',
  ]);
}

/** All that decides what the browser offers a user. */
function rightsOf({ viewer }: UserPrincipal): string {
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
      tokenHash: sha256(token),
      accountId: account.id,
      deployment: deployment.name,
      knownRights: rightsOf(principalOf(account, deployment)),
      expiresAt: sql`now() + make_interval(days => ${LIFETIME_DAYS})`,
    });
    return token;
  });
}

interface LookUp {
  execute(values: {
    tokenHash: string;
  }): Promise<{ stored?: typeof sessions.$inferSelect; account?: Account }[]>;
}

/** Every call runs this query, so it is built once, and planned once on each connection. */
const lookUpIn = remembered((db: Database): LookUp =>
  selectAccounts(db, { stored: sessions })
    .innerJoin(sessions, eq(sessions.accountId, accountColumn('id')))
    .where(
      and(eq(sessions.tokenHash, sql.placeholder('tokenHash')), gt(sessions.expiresAt, sql`now()`)),
    )
    .prepare('session'),
);

/** Reads the account afresh on each call, so a change to it or its hospital holds at once. */
export async function authenticate(
  db: Database,
  token: string | undefined,
  deployments: readonly Deployment[],
): Promise<Session> {
  const tokenHash = sha256(token ?? '');
  const [{ stored, account } = {}] = await lookUpIn(db).execute({ tokenHash });
  const deployment = deployments.find(({ name }) => name === stored?.deployment);
  if (!stored || !account || !deployment) {
    throw sessionEnded();
  }
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    throw new Refusal(Code.unauthenticated, obstacle);
  }
  const principal = principalOf(account, deployment);
  const { knownRights, usedAt } = stored;
  const passwordDue = account.oneTime ? 'oneTime' : stored.passwordDue;
  return { tokenHash, account, principal, deployment, knownRights, passwordDue, usedAt };
}

export function refuseUnlessReady({ passwordDue, principal, knownRights }: Session): void {
  if (passwordDue === 'oneTime') {
    throw new Refusal(Code.forbidden, ['请先修改初始密码', 'Change your one-time password first']);
  }
  if (passwordDue) {
    throw new Refusal(Code.forbidden, ['请先修改密码', 'Change your password first']);
  }
  if (knownRights !== rightsOf(principal)) {
    throw new Refusal(Code.permissionsChanged, ['权限已被更改', 'Your permissions have changed']);
  }
}

/** Notes that the browser now knows the user's rights, which ends the 498 answers. */
export async function noteRightsKnown(db: Database, session: Session): Promise<void> {
  const knownRights = rightsOf(session.principal);
  if (knownRights !== session.knownRights) {
    await db.update(sessions).set({ knownRights }).where(eq(sessions.tokenHash, session.tokenHash));
  }
}

export async function closeSession(db: Database, { tokenHash }: Session): Promise<void> {
  await db.delete(sessions).where(eq(sessions.tokenHash, tokenHash));
}

export async function forgetExpiredSessions(db: Database): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, sql`now()`));
}
