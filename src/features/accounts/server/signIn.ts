// The calls that sign in, sign out and change one's password.
import { eq } from 'drizzle-orm';
import {
  codeProblem,
  newPasswordProblem,
  normalisePhone,
  passwordProblem,
  phoneProblem,
} from '@/engine/core/credentials';
import { NOTHING, TEXT, textsOf } from '@/engine/core/openapi/schemas';
import { CALLS } from '@/engine/core/wire';
import { inTransaction, record } from '@/engine/server/gateway';
import {
  endpoint,
  openEndpoint,
  type Call,
  type Endpoint,
  type OpenCall,
} from '@/engine/server/http/endpoint';
import { countAttempt, excuseAttempt, type Limit } from '@/engine/server/http/limits';
import { limitedNetwork, parseTexts } from '@/engine/server/http/request';
import { Code, Refusal } from '@/engine/server/refusal';
import type { LoginOutcome } from '@/resources/loginLog';
import {
  accountColumn,
  accountResource,
  belongsTo,
  findAccount,
  lockAccount,
  obstacleTo,
  type Account,
} from './account';
import { hasSecret, spendCode } from './factor';
import { guessableOnSite } from './guessable';
import {
  deviceHash,
  forgetOtherDevices,
  forgive,
  guess,
  guesserAt,
  isLocked,
  type Guesser,
} from './lockout';
import { noteLogin } from './loginLog';
import { hashPassword, matchesHash, storePassword } from './passwords';
import { demandPassword, refuseIf, WRONG_CODE } from './proof';
import { accountSession, closeSession, openSession, termsFor } from './sessions';

type Given = Readonly<Record<'phone' | 'password' | 'code', string>>;

/** The account that the phone and password prove, if it may work here. Each way of failing is logged. */
async function verifyPassword(call: OpenCall, guesser: Guesser, given: Given): Promise<Account> {
  const { db, deployment } = call;
  const { phone, password } = given;
  if (phoneProblem(phone) ?? passwordProblem(password)) {
    await noteLogin(call, 'malformed');
  }
  refuseIf('phone', phoneProblem(phone));
  refuseIf('password', passwordProblem(password));
  const account = await findAccount(db, eq(accountColumn('phone'), phone));
  const matches = await guess(db, guesser, () => matchesHash(password, account?.hash)).catch(
    async (failure: unknown) => {
      if (failure instanceof Refusal) {
        await noteLogin(call, 'locked', { phone, account });
      }
      throw failure;
    },
  );
  if (!matches || !account) {
    const wrong = (await isLocked(db, guesser)) ? 'lockedOut' : 'wrongPassword';
    await noteLogin(call, account ? wrong : 'unknownPhone', { phone, account });
    throw new Refusal(Code.unauthenticated, [
      '手机号或密码错误',
      'Wrong mobile number or password',
    ]);
  }
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    const outcome = belongsTo(account, deployment) ? 'disabled' : 'otherSite';
    await noteLogin(call, outcome, { phone, account });
    throw new Refusal(Code.forbidden, obstacle);
  }
  return account;
}

/** Gives the sign-in's outcome, for the log. */
async function verifyCode(
  call: OpenCall,
  guesser: Guesser,
  account: Account,
  code: string,
): Promise<LoginOutcome> {
  if (!(await hasSecret(call.db, account.id))) {
    throw new Refusal(Code.forbidden, [
      '系统已从备份恢复，您的两步验证不在其中。请联系管理员重置两步验证',
      'The site was restored from a backup that lacks your authenticator. Ask an admin to reset two-step sign-in',
    ]);
  }
  refuseIf('code', codeProblem(code), Code.unauthenticated);
  const spent = await guess(call.db, guesser, () => spendCode(call.db, account.id, code));
  if (!spent) {
    await noteLogin(call, 'wrongCode', { phone: account.phone, account });
    refuseIf('code', WRONG_CODE, Code.unauthenticated);
  }
  return spent === 'recovery' ? 'recoveryCode' : 'signedIn';
}

/** Limits failures by network, against one password tried on many phones. An attempt past this limit is not even logged. */
async function limitedByNetwork(call: OpenCall, verify: () => Promise<Account>): Promise<Account> {
  const network = limitedNetwork(call.ip);
  const limit: Limit = {
    kind: 'signIn',
    attempts: call.safeguards.signInRate,
    minutes: 15,
    message: (minutes) => [
      `此网络登录失败次数过多，请${minutes}分钟后再试`,
      `Too many failed sign-ins from this network. Try again in ${minutes} min`,
    ],
  };
  await countAttempt(call.db, limit, network);
  const account = await verify();
  await excuseAttempt(call.db, limit, network);
  return account;
}

async function login(call: OpenCall): Promise<string> {
  const { db, body } = call;
  // `unionid` and `province` are accepted and unused: neither may decide who signs in, or where.
  const typed = parseTexts(body, ['phone', 'password', 'code', 'unionid', 'province']);
  const phone = normalisePhone(typed.phone);
  const guesser = await guesserAt(db, phone, deviceHash(call.deviceKey));
  const verify = (): Promise<Account> => verifyPassword(call, guesser, { ...typed, phone });
  // A stranger may share the owner's network, and use up its failures.
  const account = await (guesser.isKnown ? verify() : limitedByNetwork(call, verify));
  const outcome = account.secondFactor
    ? await verifyCode(call, guesser, account, typed.code)
    : 'signedIn';
  await forgive(db, guesser);
  const terms = await termsFor(db, call.safeguards.passwordPolicy, account, typed.password);
  const token = await openSession(call, account, terms);
  await noteLogin(call, outcome, { phone, account });
  return token;
}

async function logout(call: Call): Promise<void> {
  const { account } = accountSession(call);
  await closeSession(call.db, accountSession(call));
  await noteLogin(call, 'signedOut', { phone: account.phone, account });
}

async function changePassword(call: Call): Promise<void> {
  const { account, device } = accountSession(call);
  const { oldPassword, newPassword } = parseTexts(call.body, ['oldPassword', 'newPassword']);
  refuseIf('oldPassword', passwordProblem(oldPassword));
  refuseIf('newPassword', newPasswordProblem(newPassword, call.safeguards.passwordPolicy));
  await demandPassword(call, 'oldPassword', oldPassword, [
    '旧密码不正确',
    'The old password is wrong',
  ]);
  if (newPassword === oldPassword) {
    refuseIf('newPassword', [
      '新密码不能与旧密码相同',
      'The new password must differ from the old',
    ]);
  }
  refuseIf('newPassword', await guessableOnSite(call.db, newPassword, account));
  const hash = await hashPassword(newPassword);
  await inTransaction(call, async (context) => {
    await lockAccount(context.db, account.id, 'no key update');
    await forgetOtherDevices(context.db, account.id, device);
    await storePassword(context.db, account.id, { hash, oneTime: false });
    await record(context, accountResource(account), 'changePassword', [{ rowId: account.id }]);
  });
}

export const signInEndpoints: readonly Endpoint[] = [
  openEndpoint({
    method: 'POST',
    path: CALLS.login,
    summary: ['登录，取得令牌', 'Sign in, for a token'],
    access: 'anyone',
    id: 'login',
    body: textsOf(['phone', 'password'], ['code', 'unionid', 'province']),
    answer: TEXT,
    handle: login,
  }),
  endpoint({
    method: 'POST',
    path: CALLS.logout,
    summary: ['退出登录', 'Sign out'],
    access: 'token',
    answer: NOTHING,
    handle: logout,
  }),
  endpoint({
    method: 'PUT',
    path: CALLS.changePassword,
    summary: [
      '修改密码，并退出所有登录',
      "Change the password, which ends all the user's sessions",
    ],
    access: 'token',
    body: textsOf(['oldPassword', 'newPassword']),
    message: ['密码修改成功', 'Password changed'],
    answer: NOTHING,
    handle: changePassword,
  }),
];
