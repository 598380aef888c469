import { randomBytes } from 'node:crypto';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { hashPassword } from '../../../../src/features/accounts/server';
import { addFactor, codeFor, FACTOR } from '../../../support/authenticator';
import { PASSWORD, PHONES } from '../../../support/client';
import { startSite } from '../../../support/site';

const site = await startSite({ signInRate: 12, trustProxy: '127.0.0.1' });
const root = await site.signIn(PHONES.superAdmin);
const admin = await site.signIn(PHONES.hospitalAdmin);
const stranger = await site.anonymous();
const [campus] = await admin.rows('/api/sys/hospital/campus', { order: '+id' });

const DOCTORS = '/api/sys/doctor';
const INFO = '/api/sys/user/info';
const SESSIONS = '/api/sys/user/sessions';

const newBrowser = () => stranger.with({ Device: randomBytes(16).toString('hex') });
const login = (browser, phone, more) =>
  browser.call('POST', '/api/login/password', { body: { phone, password: PASSWORD, ...more } });
const signedIn = async (browser, phone, more) =>
  browser.with({ Authorization: (await login(browser, phone, more)).data });
const codeOf = async (client) => (await client.call('GET', '/skills')).code;
const change = (client, oldPassword, newPassword) =>
  client.call('PUT', '/api/home/update', { body: { oldPassword, newPassword } });

/** How many of these tries, sent at once, were judged and not refused unheard. */
async function judged(count, attempt) {
  const answers = await Promise.all(Array.from({ length: count }, (_, index) => attempt(index)));
  return answers.filter(({ code }) => code !== 429).length;
}
const wrongPasswords = (count, browser, phone) =>
  judged(count, () => login(browser, phone, { password: 'wrong' }));

let serial = 0;

/** A doctor with this password, under a hash that is quick to check. */
async function newDoctor(password = PASSWORD) {
  const phone = String(12894573100 + ++serial);
  const values = { name: '周雅琴', phone, level: 1, departmentId: campus.defaultDepartmentId };
  const { id } = await root.post(DOCTORS, values);
  const hash = await hashPassword(password, 8);
  await site.query(
    `update credential set hash = '${hash}', one_time = false where account_id = ${id}`,
  );
  return { id, phone };
}

async function doctorWithFactor() {
  const doctor = await newDoctor();
  const client = await site.signIn(doctor.phone);
  return { ...doctor, client, ...(await addFactor(client)) };
}

beforeEach(() => site.query('delete from attempt'));

describe('a guessable password', () => {
  test('must be changed at the next sign-in, and not for another', async () => {
    const { phone } = await newDoctor('888888');
    const client = await site.signIn(phone, { password: '888888' });
    expect(await client.get(INFO)).toMatchObject({ mustChangePassword: true, passwordDue: 'weak' });
    expect(await codeOf(client)).toBe(403);
    const body = { password: '888888' };
    expect((await client.call('POST', `${FACTOR}/start`, { body })).message).toBe('请先修改密码');
    for (const [wanted, cause] of [
      ['woaini1314', '常用密码'],
      [phone.slice(3), '手机号'],
      ['zhouyaqin1990', '姓名'],
    ]) {
      expect((await change(client, '888888', wanted)).data.errors.newPassword).toContain(cause);
    }
    expect((await change(client, '888888', 'Lanhua#88')).code).toBe(200);
    expect(await codeOf(await site.signIn(phone, { password: 'Lanhua#88' }))).toBe(200);
  });

  test("is let pass if it is the demo's, but only in a demo", async () => {
    const { phone } = await newDoctor('Lanhua#88');
    const holds = (what) =>
      site.query(`update setting set value = '${what}' where name = 'contents'`);
    expect(await codeOf(await site.signIn(PHONES.doctor))).toBe(200);
    await holds('real');
    onTestFinished(() => holds('demo'));
    expect(await codeOf(await site.signIn(PHONES.doctor))).toBe(403);
    const client = await site.signIn(phone, { password: 'Lanhua#88' });
    expect((await change(client, 'Lanhua#88', PASSWORD)).message).toContain('容易被猜到');
  });
});

describe('a browser that has signed in', () => {
  test("gets past a stranger's failures, by phone and by address, and frees no guesses", async () => {
    const [{ phone }, colleague, absent] = [
      await newDoctor(),
      await newDoctor(),
      await newDoctor(),
    ];
    const shared = newBrowser();
    await (await signedIn(shared, phone)).post('/api/logout');
    await signedIn(shared, colleague.phone);
    expect(await judged(6, () => login(newBrowser(), phone, { password: 'wrong' }))).toBe(5);
    expect((await login(shared, phone)).code).toBe(200);
    expect((await login(newBrowser(), phone)).message).toContain('密码错误次数过多');

    await wrongPasswords(6, stranger, colleague.phone);
    expect((await login(shared, absent.phone)).message).toContain('此网络');
    const client = await signedIn(shared, colleague.phone);
    expect((await change(client, PASSWORD, 'Lanhua#88')).code).toBe(200);
  });

  test('locks only itself, until an admin resets the password', async () => {
    const { id, phone } = await newDoctor();
    const [one, other] = [newBrowser(), newBrowser()];
    await Promise.all([one, other].map((browser) => signedIn(browser, phone)));
    expect(await wrongPasswords(7, one, phone)).toBe(5);
    const codes = [];
    for (const browser of [one, other, stranger]) {
      codes.push((await login(browser, phone)).code);
    }
    expect(codes).toEqual([429, 200, 200]);
    const { oneTimePassword: password } = await admin.post(`${DOCTORS}/${id}/resetPassword`);
    await wrongPasswords(5, stranger, phone);
    expect((await login(one, phone, { password })).code).toBe(200);
  });

  test('cannot be multiplied, and is forgotten when the password is changed elsewhere', async () => {
    const { phone } = await newDoctor();
    const browsers = Array.from({ length: 6 }, newBrowser);
    let owner;
    for (const browser of browsers) {
      owner = await signedIn(browser, phone);
    }
    const guess = (index) => login(browsers[index % 5], phone, { password: 'wrong' });
    expect(await judged(25, guess)).toBe(10);
    await site.query('delete from attempt');
    await change(owner, PASSWORD, 'Lanhua#88');
    expect(await judged(10, guess)).toBe(5);
    expect((await login(browsers[5], phone, { password: 'Lanhua#88' })).code).toBe(200);
  });

  test('learns nothing about other phones, and needs a long key', async () => {
    const [own, other] = [await newDoctor(), await newDoctor()];
    const [browser, short] = [newBrowser(), stranger.with({ Device: 'abc' })];
    await signedIn(browser, own.phone);
    await signedIn(short, other.phone);
    const answers = [];
    for (const phone of [other.phone, '12899999999']) {
      await wrongPasswords(4, short, phone);
      const wrong = () => login(browser, phone, { password: 'wrong' });
      answers.push([await wrong(), await wrong()]);
    }
    expect(answers[0].map(({ code }) => code)).toEqual([401, 429]);
    expect(answers[1]).toEqual(answers[0]);
  });
});

describe('a second factor', () => {
  test('takes the password and a code to turn on, and ends the other sessions', async () => {
    const { id, phone } = await newDoctor();
    const [client, other] = [await site.signIn(phone), await site.signIn(phone)];
    const post = (who, step, body) => who.call('POST', `${FACTOR}/${step}`, { body });
    expect((await post(client, 'start', { password: 'wrong' })).message).toBe('密码不正确');
    const { secret, uri } = await client.post(`${FACTOR}/start`, { password: PASSWORD });
    expect(uri).toMatch(new RegExp(`^otpauth://totp/.+:${phone}\\?.*secret=${secret}`));
    expect((await login(stranger, phone)).code).toBe(200);
    expect((await post(other, 'confirm', { code: codeFor(secret) })).code).toBe(409);
    for (const code of [codeFor(secret, 3), '一二三四五六', '']) {
      expect((await post(client, 'confirm', { code })).data.errors).toHaveProperty('code');
    }
    const { recoveryCodes } = await client.post(`${FACTOR}/confirm`, { code: codeFor(secret) });
    expect([await codeOf(client), await codeOf(other)]).toEqual([200, 401]);
    const state = await client.get(FACTOR);
    expect(state).toEqual({ enabled: true, required: false, recoveryCodesLeft: 10 });

    const row = await admin.change(DOCTORS, id, { secondFactor: false });
    expect(row.secondFactor).toBe(true);
    const tables = ['account', 'session', 'audit', 'login', 'decision', 'answered_request'];
    const rows = await site.query(
      tables.map((t) => `select t::text from ${t} t`).join(' union all '),
    );
    const codes = await site.query('select recovery_hashes from factor');
    const shown = JSON.stringify([rows, codes, row, await client.get(INFO)]);
    expect([secret, ...recoveryCodes].filter((text) => shown.includes(text))).toEqual([]);
  });

  test('is asked only after the right password, and no code works twice', async () => {
    const { phone, client, secret, recoveryCodes } = await doctorWithFactor();
    const code = codeFor(secret, 1);
    expect(await login(stranger, phone, { password: 'wrong', code })).toEqual({
      code: 401,
      message: '手机号或密码错误',
      data: null,
    });
    expect(await login(stranger, phone)).toMatchObject({
      code: 401,
      data: { errors: { code: '请输入验证码' } },
    });
    for (const typed of [code.replace(/.../, '$& '), recoveryCodes[3].toUpperCase()]) {
      const answers = await Promise.all([1, 2].map(() => login(stranger, phone, { code: typed })));
      expect(answers.map((answer) => answer.code).toSorted()).toEqual([200, 401]);
    }
    expect((await login(stranger, phone, { code: codeFor(secret, -1) })).code).toBe(401);
    expect((await client.get(FACTOR)).recoveryCodesLeft).toBe(9);
    for (const outcome of ['wrongCode', 'recoveryCode']) {
      expect(await root.rows('/api/sys/log/login', { outcome })).not.toEqual([]);
    }
  });

  test('gives five guesses, however often the right password comes between them', async () => {
    const { phone, client, recoveryCodes } = await doctorWithFactor();
    const browser = newBrowser();
    const wrong = { password: PASSWORD, code: 'aaaa-aaaa-aaaa' };
    for (let round = 0; round < 2; round++) {
      expect((await login(browser, phone, wrong)).code).toBe(401);
      await login(browser, phone);
      await change(client, PASSWORD, PASSWORD);
      expect((await client.call('POST', `${FACTOR}/disable`, { body: wrong })).code).toBe(400);
    }
    expect((await login(browser, phone, wrong)).code).toBe(401);
    expect((await login(browser, phone, { code: recoveryCodes[0] })).code).toBe(429);
  });

  test('is replaced, renewed and turned off only with a code', async () => {
    const { phone, client, recoveryCodes: first } = await doctorWithFactor();
    const proof = (code) => ({ password: PASSWORD, code });
    const works = async (code) => (await login(stranger, phone, { code })).code === 200;
    for (const step of ['start', 'recovery', 'disable']) {
      const { message } = await client.call('POST', `${FACTOR}/${step}`, { body: proof('') });
      expect(message).toBe('请输入验证码');
    }
    const { recoveryCodes: second } = await client.post(`${FACTOR}/recovery`, proof(first[0]));
    expect([await works(first[1]), await works(second[1])]).toEqual([false, true]);
    const third = await addFactor(client, { code: second[0] });
    expect([await works(second[2]), await works(codeFor(third.secret, 1))]).toEqual([false, true]);
    await client.post(`${FACTOR}/disable`, proof(third.recoveryCodes[0]));
    expect(await works('')).toBe(true);
  });

  test('outlasts a password reset, and is reset by another admin within scope', async () => {
    const { id, phone } = await doctorWithFactor();
    const { oneTimePassword: password } = await admin.post(`${DOCTORS}/${id}/resetPassword`);
    expect((await login(stranger, phone, { password })).message).toBe('请输入验证码');

    const { id: otherId, phone: otherPhone, client } = await doctorWithFactor();
    const path = `${DOCTORS}/${otherId}/resetFactor`;
    const ningbo = await site.signIn(PHONES.ningboAdmin);
    const refused = [await ningbo.call('POST', path), await client.call('POST', path)];
    expect(refused.map(({ code }) => code)).toEqual([404, 403]);
    expect((await admin.post(path)).secondFactor).toBe(false);
    expect([await codeOf(client), (await login(stranger, otherPhone)).code]).toEqual([401, 200]);
    expect(await root.rows('/api/sys/log/operation', { action: 'resetFactor' })).toHaveLength(1);

    await addFactor(ningbo);
    const own = `/api/sys/admin/${(await ningbo.get(INFO)).id}/resetFactor`;
    expect((await ningbo.call('POST', own)).message).toContain('账号安全');
  });
});

test('a user sees their sessions, and ends one or all others', async () => {
  const { id, phone } = await newDoctor();
  const at = (address) =>
    stranger.with({ 'X-Forwarded-For': address, 'User-Agent': 'Windows Firefox/115' });
  const [here, moved, idle] = await Promise.all(
    [1, 2, 3].map((last) => signedIn(at(`192.0.2.${last}`), phone)),
  );
  await site.query(`update session set seen_at = '2020-01-01Z' where account_id = ${id}`);
  await codeOf(moved.with({ 'X-Forwarded-For': '192.0.2.9' }));
  const listed = await here.get(SESSIONS);
  expect(listed).toMatchObject([
    { current: true, address: '192.0.2.1', browser: 'Firefox 115 · Windows' },
    { current: false, address: '192.0.2.9', usedAt: expect.not.stringMatching(/^2020/) },
    { current: false, address: '192.0.2.3', usedAt: '2020-01-01T00:00:00.000Z' },
  ]);
  const path = `${SESSIONS}/${listed[1].id}`;
  expect((await root.call('DELETE', path)).code).toBe(404);
  expect((await here.call('DELETE', `${SESSIONS}/`)).code).toBe(404);
  await here.delete(path);
  expect([await codeOf(moved), await codeOf(idle)]).toEqual([401, 200]);
  await here.delete(SESSIONS);
  expect([await codeOf(idle), await codeOf(here), await codeOf(root)]).toEqual([401, 200, 200]);
});
