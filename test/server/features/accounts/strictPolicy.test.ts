import { describe, expect, test } from 'vitest';
import { randomPassword } from '../../../../src/features/accounts/server/passwords';
import { addFactor, FACTOR } from '../../../support/authenticator';
import { PASSWORD, PHONES } from '../../../support/client';
import { png, send } from '../../../support/files';
import { startSite } from '../../../support/site';

const site = await startSite({ passwordPolicy: 'strict' });
const INFO = '/api/sys/user/info';
const STRONG = 'Molar-16';
const TOO_FEW_KINDS = '须含大写字母、小写字母、数字、符号中的至少3种';

const change = (client, oldPassword, newPassword) =>
  client.call('PUT', '/api/home/update', { body: { oldPassword, newPassword } });
const work = (client) => client.call('GET', '/skills');
const signIn = (password = STRONG) => site.signIn(PHONES.doctor, { password });

test('a weak password from before must be changed to a strong one', async () => {
  const client = await signIn(PASSWORD);
  expect(await client.get(INFO)).toMatchObject({
    mustChangePassword: true,
    passwordDue: 'weak',
    passwordPolicy: 'strict',
  });
  expect(await work(client)).toMatchObject({ code: 403, message: '请先修改密码' });
  for (const [wanted, newPassword] of [
    ['Molar-1', '密码长度不足8位'],
    ['molar 16', TOO_FEW_KINDS],
    ['MolarMolar', TOO_FEW_KINDS],
  ]) {
    expect((await change(client, PASSWORD, wanted)).data.errors).toEqual({ newPassword });
  }
  expect((await change(client, PASSWORD, STRONG)).code).toBe(200);
  expect((await work(await signIn())).code).toBe(200);
});

test('a password expires after 90 days, at the next sign-in', async () => {
  const age = (days) =>
    site.query(`update credential set changed_at = now() - interval '${days} days'`);
  await age(89);
  const earlier = await signIn();
  await age(91);
  const later = await signIn();
  expect([(await work(earlier)).code, (await work(later)).code]).toEqual([200, 403]);
  expect((await later.get(INFO)).passwordDue).toBe('expired');
  await age(0);
});

test('an admin can do nothing without a second factor, and cannot turn it off', async () => {
  await change(await site.signIn(PHONES.areaAdmin), PASSWORD, STRONG);
  const client = await site.signIn(PHONES.areaAdmin, { password: STRONG });
  expect(await client.get(INFO)).toMatchObject({ mustChangePassword: false, mustAddFactor: true });
  expect(await work(client)).toMatchObject({ code: 403, message: '请先开启两步验证' });
  expect((await send(client, png())).code).toBe(403);
  const { recoveryCodes } = await addFactor(client, { password: STRONG });
  expect((await work(client)).code).toBe(200);
  const body = { password: STRONG, code: recoveryCodes[0] };
  expect((await client.call('POST', `${FACTOR}/disable`, { body })).code).toBe(403);
});

test('first and one-time passwords have three kinds of character', () => {
  const passwords = Array.from({ length: 500 }, randomPassword);
  expect(passwords.filter((one) => !/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).{12}$/.test(one))).toEqual([]);
});

describe('a session', () => {
  const pass = (minutes) =>
    site.query(`update session set used_at = used_at - interval '${minutes} minutes'`);
  const noted = () => site.query('select used_at from session order by token_hash');

  test('lives while it is used, with one write a minute', async () => {
    const client = await signIn();
    for (let round = 0; round < 2; round++) {
      await pass(25);
      expect((await work(client)).code).toBe(200);
    }
    const before = await noted();
    await work(client);
    expect(await noted()).toEqual(before);
  });

  test('ends 30 minutes after its last use, whatever polls meanwhile', async () => {
    const client = await signIn();
    const poll = (minutes) => work(client.with({ Idle: String(minutes * 60) }));
    await pass(20);
    // The user typed ten minutes ago, and the page made no call then.
    expect((await poll(10)).code).toBe(200);
    await pass(15);
    expect([(await poll(25)).code, (await poll(1e300)).code]).toEqual([200, 200]);
    await pass(6);
    expect(await work(client)).toMatchObject({
      code: 401,
      message: '30分钟未操作，已自动退出，请重新登录',
    });
    expect((await send(client, png())).code).toBe(401);
  });

  test('cannot be used ahead of time', async () => {
    const client = await signIn();
    await work(client.with({ Idle: '-3600' }));
    await pass(31);
    expect((await work(client)).code).toBe(401);
  });

  test('from before the policy has ended', async () => {
    const client = await signIn();
    await site.query('update session set used_at = null');
    expect((await work(client)).code).toBe(401);
  });
});
