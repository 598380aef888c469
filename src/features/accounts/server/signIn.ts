// The calls that sign in, sign out and change one's password.
import { eq } from 'drizzle-orm';
import type { Label } from '@/config';
import {
  newPasswordProblem,
  normalisePhone,
  passwordProblem,
  phoneProblem,
} from '@/engine/core/credentials';
import { CALLS } from '@/engine/core/wire';
import { inTransaction, record } from '@/engine/server/gateway';
import type { Call, Endpoint, OpenCall } from '@/engine/server/http/endpoint';
import { countAttempt, excuseAttempt, type Limit } from '@/engine/server/http/limits';
import { limitedNetwork, parseTexts } from '@/engine/server/http/request';
import { Code, Refusal } from '@/engine/server/refusal';
import {
  accountColumn,
  accountResource,
  belongsTo,
  findAccount,
  obstacleTo,
  type Account,
} from './account';
import { noteLogin } from './loginLog';
import { hashPassword, isLocked, storePassword, tryPassword } from './passwords';
import { accountSession, closeSession, openSession, termsFor } from './sessions';

/** These problems name their field already, so each is used as the answer's message unchanged. */
function refuseIf(name: string, problem: Label | undefined): void {
  if (problem) {
    throw new Refusal(Code.invalid, problem, { problems: { [name]: problem } });
  }
}

/** The account that the phone and password prove. Each way of failing is logged. */
async function verifyCredentials(
  call: OpenCall,
  phone: string,
  password: string,
): Promise<Account> {
  const { db } = call;
  const account = await findAccount(db, eq(accountColumn('phone'), phone));
  const matches = await tryPassword(db, phone, password, account?.hash).catch(
    async (failure: unknown) => {
      if (failure instanceof Refusal) {
        await noteLogin(call, 'locked', { phone, account });
      }
      throw failure;
    },
  );
  if (matches && account) {
    return account;
  }
  const wrong = (await isLocked(db, phone)) ? 'lockedOut' : 'wrongPassword';
  await noteLogin(call, account ? wrong : 'unknownPhone', { phone, account });
  throw new Refusal(Code.unauthenticated, ['手机号或密码错误', 'Wrong mobile number or password']);
}

async function login(call: OpenCall): Promise<string> {
  const { db, body, deployment } = call;
  // `unionid` and `province` are accepted and unused: neither may decide who signs in, or where.
  const given = parseTexts(body, ['phone', 'password', 'unionid', 'province']);
  if (phoneProblem(given.phone) ?? passwordProblem(given.password)) {
    await noteLogin(call, 'malformed');
  }
  refuseIf('phone', phoneProblem(given.phone));
  refuseIf('password', passwordProblem(given.password));
  const phone = normalisePhone(given.phone);
  const account = await verifyCredentials(call, phone, given.password);
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    const outcome = belongsTo(account, deployment) ? 'disabled' : 'otherSite';
    await noteLogin(call, outcome, { phone, account });
    throw new Refusal(Code.forbidden, obstacle);
  }
  const terms = await termsFor(db, call.safeguards.passwordPolicy, account, given.password);
  const token = await openSession(db, account, deployment, terms);
  await noteLogin(call, 'signedIn', { phone, account });
  return token;
}

/** Limits failures by network, against one password tried on many phones. An attempt past this limit is not even logged. */
async function limitedLogin(call: OpenCall): Promise<string> {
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
  const token = await login(call);
  await excuseAttempt(call.db, limit, network);
  return token;
}

async function logout(call: Call): Promise<void> {
  const { account } = accountSession(call);
  await closeSession(call.db, accountSession(call));
  await noteLogin(call, 'signedOut', { phone: account.phone, account });
}

async function changePassword(call: Call): Promise<void> {
  const { account } = accountSession(call);
  const { oldPassword, newPassword } = parseTexts(call.body, ['oldPassword', 'newPassword']);
  refuseIf('oldPassword', passwordProblem(oldPassword));
  refuseIf('newPassword', newPasswordProblem(newPassword, call.safeguards.passwordPolicy));
  if (!(await tryPassword(call.db, account.phone, oldPassword, account.hash))) {
    refuseIf('oldPassword', ['旧密码不正确', 'The old password is wrong']);
  }
  if (newPassword === oldPassword) {
    refuseIf('newPassword', [
      '新密码不能与旧密码相同',
      'The new password must differ from the old',
    ]);
  }
  const hash = await hashPassword(newPassword);
  await inTransaction(call, async (context) => {
    await storePassword(context.db, account.id, { hash, oneTime: false });
    await record(context, accountResource(account), 'changePassword', [{ rowId: account.id }]);
  });
}

export const signInEndpoints: readonly Endpoint[] = [
  { method: 'POST', path: CALLS.login, needs: 'nothing', handle: limitedLogin },
  { method: 'POST', path: CALLS.logout, needs: 'token', handle: logout },
  {
    method: 'PUT',
    path: CALLS.changePassword,
    needs: 'token',
    message: ['密码修改成功', 'Password changed'],
    handle: changePassword,
  },
];
