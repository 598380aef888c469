import { eq } from 'drizzle-orm';
import type { Label } from '../../config/label';
import { normalisePhone, passwordProblem, phoneProblem } from '../../manifest/credentials';
import { Code } from '../../protocol/answer';
import { CALLS } from '../../protocol/calls';
import { inTransaction, record } from '../gateway';
import type { Call, Endpoint, OpenCall } from '../http/endpoint';
import { textsOf } from '../http/request';
import { Refusal } from '../refusal';
import { accountColumn, findAccount, obstacleTo, viewOf } from './account';
import { tryPassword } from './lockout';
import { hashPassword, storePassword } from './passwords';
import { closeSession, openSession } from './sessions';

/** These messages name their own field, so they stand as the answer's message unchanged. */
function refuseIf(name: string, problem: Label | undefined): void {
  if (problem) {
    throw new Refusal(Code.invalid, problem, { problems: { [name]: problem } });
  }
}

async function login({ db, body, deployment }: OpenCall): Promise<string> {
  // `unionid` and `province` are accepted and unused: neither may decide who signs in, or where.
  const given = textsOf(body, ['phone', 'password', 'unionid', 'province']);
  refuseIf('phone', phoneProblem(given.phone));
  refuseIf('password', passwordProblem(given.password));
  const phone = normalisePhone(given.phone);
  const account = await findAccount(db, eq(accountColumn('phone'), phone));
  if (!(await tryPassword(db, phone, given.password, account?.hash)) || !account) {
    throw new Refusal(Code.unauthenticated, [
      '手机号或密码错误',
      'Wrong mobile number or password',
    ]);
  }
  const obstacle = obstacleTo(account, deployment);
  if (obstacle) {
    throw new Refusal(Code.forbidden, obstacle);
  }
  return openSession(db, account, deployment);
}

async function changePassword(call: Call): Promise<void> {
  const { account } = call.session;
  const { oldPassword, newPassword } = textsOf(call.body, ['oldPassword', 'newPassword']);
  refuseIf('oldPassword', passwordProblem(oldPassword));
  refuseIf('newPassword', passwordProblem(newPassword));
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
    await record(context, viewOf(account), 'changePassword', [{ rowId: account.id }]);
  });
}

export const signInEndpoints: readonly Endpoint[] = [
  { method: 'POST', path: CALLS.login, needs: 'nothing', handle: login },
  {
    method: 'POST',
    path: CALLS.logout,
    needs: 'token',
    handle: ({ db, session }) => closeSession(db, session),
  },
  {
    method: 'PUT',
    path: CALLS.changePassword,
    needs: 'token',
    message: ['密码修改成功', 'Password changed'],
    handle: changePassword,
  },
];
