// The calls by which users manage their own second factor and sessions.
import { and, desc, eq, gt, sql, type SQL } from 'drizzle-orm';
import { inLanguage, STRICT } from '@/config';
import { listOf, NOTHING, shape, TEXT, textsOf } from '@/engine/core/openapi/schemas';
import { inTransaction, record, type Context } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { parseTexts } from '@/engine/server/http/request';
import { Code, Refusal } from '@/engine/server/refusal';
import {
  ACCOUNT_CALLS,
  type FactorState,
  type NewFactor,
  type OwnSession,
  type RecoveryCodes,
} from '../calls';
import { accountResource, lockAccount, needsFactor } from './account';
import {
  newFactor,
  recoveryCodesLeft,
  renewRecoveryCodes,
  spendCode,
  stepOf,
  storeFactor,
} from './factor';
import { forgetOtherDevices } from './lockout';
import { demandCode, demandPassword } from './proof';
import { accountSession, sessionEnded } from './sessions';
import { session as sessions } from './tables';

/** Enough of a token's hash to tell a user's sessions apart. */
const SESSION_ID = sql<string>`left(${sessions.tokenHash}, 16)`;

function isThisSession(call: Call): SQL {
  return eq(sessions.tokenHash, accountSession(call).tokenHash);
}

function isOtherSession(call: Call): SQL | undefined {
  return and(
    eq(sessions.accountId, accountSession(call).account.id),
    sql`not ${isThisSession(call)}`,
  );
}

/** Makes a logged change to the caller's account, unless a reset has ended the session meanwhile. */
function change<Result>(
  call: Call,
  action: string,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { account } = accountSession(call);
  return inTransaction(call, async (context) => {
    await lockAccount(context.db, account.id, 'no key update');
    if ((await context.db.$count(sessions, isThisSession(call))) === 0) {
      throw sessionEnded();
    }
    const result = await work(context);
    await record(context, accountResource(account), action, [{ rowId: account.id }]);
    return result;
  });
}

/** A session alone, left open on a shared computer, must not be enough. */
async function demandAllFactors(call: Call): Promise<void> {
  const { account } = accountSession(call);
  const { password, code } = parseTexts(call.body, ['password', 'code']);
  await demandPassword(call, 'password', password, ['密码不正确', 'The password is wrong']);
  if (account.secondFactor) {
    await demandCode(call, code, () => spendCode(call.db, account.id, code));
  }
}

function refuseUnlessOn(call: Call): void {
  if (!accountSession(call).account.secondFactor) {
    throw new Refusal(Code.conflict, ['尚未开启两步验证', 'Two-step sign-in is not on']);
  }
}

async function factorState(call: Call): Promise<FactorState> {
  const { account } = accountSession(call);
  return {
    enabled: account.secondFactor,
    required: needsFactor(account, call.safeguards.passwordPolicy),
    recoveryCodesLeft: await recoveryCodesLeft(call.db, account.id),
  };
}

/** The secret waits with the session that gave the password. A factor in use stays until then. */
async function startFactor(call: Call): Promise<NewFactor> {
  const { account, passwordDue, notReady } = accountSession(call);
  if (passwordDue && notReady) {
    throw notReady;
  }
  await demandAllFactors(call);
  const made = newFactor(inLanguage(call.deployment.appName, call.language), account.phone);
  await call.db.update(sessions).set({ pendingSecret: made.secret }).where(isThisSession(call));
  return made;
}

async function confirmFactor(call: Call): Promise<RecoveryCodes> {
  const { account, device, pendingSecret: secret } = accountSession(call);
  const { code } = parseTexts(call.body, ['code']);
  const nothingPending = new Refusal(Code.conflict, [
    '没有待确认的设置，可能已经完成。请刷新页面查看',
    'No set-up awaits a code. It may be done already: reload the page',
  ]);
  if (!secret) {
    throw nothingPending;
  }
  const lastStep = await demandCode(call, code, async () => stepOf(secret, code));
  return change(call, 'enableFactor', async ({ db }) => {
    const taken = await db
      .update(sessions)
      .set({ pendingSecret: null })
      .where(and(isThisSession(call), eq(sessions.pendingSecret, secret)))
      .returning({ id: SESSION_ID });
    if (taken.length === 0) {
      throw nothingPending;
    }
    await storeFactor(db, account.id, { secret, lastStep });
    await db.delete(sessions).where(isOtherSession(call));
    await forgetOtherDevices(db, account.id, device);
    return { recoveryCodes: await renewRecoveryCodes(db, account.id) };
  });
}

async function renewCodes(call: Call): Promise<RecoveryCodes> {
  refuseUnlessOn(call);
  await demandAllFactors(call);
  return change(call, 'renewCodes', async ({ db }) => ({
    recoveryCodes: await renewRecoveryCodes(db, accountSession(call).account.id),
  }));
}

async function disableFactor(call: Call): Promise<void> {
  const { account } = accountSession(call);
  refuseUnlessOn(call);
  if (needsFactor(account, call.safeguards.passwordPolicy)) {
    throw new Refusal(Code.forbidden, [
      '本站要求管理员使用两步验证，不能关闭',
      'Admins of this site must use two-step sign-in',
    ]);
  }
  await demandAllFactors(call);
  await change(call, 'disableFactor', ({ db }) => storeFactor(db, account.id));
}

async function listSessions(call: Call): Promise<OwnSession[]> {
  const current = sql<boolean>`${isThisSession(call)}`;
  const isAwake = gt(sessions.usedAt, sql`now() - make_interval(mins => ${STRICT.idleMinutes})`);
  const { browser, address, seenAt } = sessions;
  const open = await call.db
    .select({ id: SESSION_ID, browser, address, seenAt, current })
    .from(sessions)
    .where(
      and(
        eq(sessions.accountId, accountSession(call).account.id),
        gt(sessions.expiresAt, sql`now()`),
        call.safeguards.passwordPolicy === 'strict' ? isAwake : undefined,
      ),
    )
    .orderBy(desc(current), sql`${seenAt} desc nulls last`);
  return open.map(({ seenAt: at, ...rest }) => ({ ...rest, usedAt: at?.toISOString() ?? null }));
}

/** Ends the session that the path names, or with none all but the caller's. */
function endSessions(call: Call): Promise<void> {
  const { id } = call.path;
  return change(call, 'endSessions', async ({ db }) => {
    const isNamed = id === undefined ? undefined : eq(SESSION_ID, /^\w+$/.test(id) ? id : '');
    const ended = await db
      .delete(sessions)
      .where(and(isOtherSession(call), isNamed))
      .returning({ id: SESSION_ID });
    if (isNamed && ended.length === 0) {
      throw new Refusal(Code.notFound, [
        '其他登录中没有这一个，它可能已经退出',
        'That is none of your other sessions. It may have ended already',
      ]);
    }
  });
}

const ENDED = {
  method: 'DELETE',
  access: 'session',
  message: ['已退出', 'Signed out there'],
  answer: NOTHING,
  handle: endSessions,
} as const;

const ALL_FACTORS = textsOf(['password'], ['code']);
const CODES = shape<RecoveryCodes>('RecoveryCodes');

export const securityEndpoints: readonly Endpoint[] = [
  endpoint({
    path: ACCOUNT_CALLS.factor,
    summary: ['两步验证的状态', "The state of the user's second factor"],
    access: 'session',
    answer: shape<FactorState>('FactorState'),
    handle: factorState,
  }),
  endpoint({
    method: 'POST',
    path: ACCOUNT_CALLS.startFactor,
    summary: ['开始设置两步验证', 'A new secret, only this once. Replacing one takes its code'],
    access: 'token',
    body: ALL_FACTORS,
    answer: shape<NewFactor>('NewFactor'),
    handle: startFactor,
  }),
  endpoint({
    method: 'POST',
    path: ACCOUNT_CALLS.confirmFactor,
    summary: [
      '确认两步验证，并退出其他登录',
      "Confirm the new secret, which ends the user's other sessions",
    ],
    access: 'token',
    body: textsOf(['code']),
    answer: CODES,
    handle: confirmFactor,
  }),
  endpoint({
    method: 'POST',
    path: ACCOUNT_CALLS.renewCodes,
    summary: ['重新生成恢复码', 'New recovery codes'],
    access: 'session',
    body: ALL_FACTORS,
    answer: CODES,
    handle: renewCodes,
  }),
  endpoint({
    method: 'POST',
    path: ACCOUNT_CALLS.disableFactor,
    summary: ['关闭两步验证', 'Turn the second factor off'],
    access: 'session',
    body: ALL_FACTORS,
    message: ['已关闭两步验证', 'Two-step sign-in is off'],
    answer: NOTHING,
    handle: disableFactor,
  }),
  endpoint({
    path: ACCOUNT_CALLS.sessions,
    summary: ['自己的各个登录', "The user's sessions"],
    access: 'session',
    answer: listOf(shape<OwnSession>('OwnSession')),
    handle: listSessions,
  }),
  endpoint({
    ...ENDED,
    path: ACCOUNT_CALLS.sessions,
    summary: ['退出其他所有登录', 'End all other sessions'],
  }),
  endpoint({
    ...ENDED,
    path: `${ACCOUNT_CALLS.sessions}/:id`,
    summary: ['退出另一个登录', 'End another session'],
    params: { id: TEXT },
  }),
];
