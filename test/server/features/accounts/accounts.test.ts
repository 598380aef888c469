import { describe, expect, test } from 'vitest';
import { PASSWORD, PHONES } from '../../../support/client';
import { startSite } from '../../../support/site';

const site = await startSite();
const root = await site.signIn(PHONES.superAdmin);
const area = await site.signIn(PHONES.areaAdmin);
const admin = await site.signIn(PHONES.hospitalAdmin);
const [campus] = await admin.rows('/api/sys/hospital/campus', { order: '+id' });

const ADMINS = '/api/sys/admin';
const DOCTORS = '/api/sys/doctor';
const INFO = '/api/sys/user/info';

let serial = 0;
const person = () => ({ name: `账号${++serial}`, phone: String(12893000000 + serial) });
const doctorValues = () => ({ ...person(), level: 1, departmentId: campus.defaultDepartmentId });
const codeOf = async (client, path = '/skills') => (await client.call('GET', path)).code;

async function login(phone, password, host) {
  return (await site.anonymous(host)).call('POST', '/api/login/password', {
    body: { phone, password },
  });
}

/** A new account that has changed its one-time password to the demo's, signed in. */
async function newUser(api = DOCTORS, values = doctorValues()) {
  const { oneTimePassword, ...row } = await root.post(api, values);
  const first = await site.signIn(row.phone, { password: oneTimePassword });
  await first.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  return { ...row, client: await site.signIn(row.phone) };
}

describe('signing in', () => {
  test('answers a wrong password and an unknown phone alike', async () => {
    const refusal = { code: 401, message: '手机号或密码错误', data: null };
    expect(await login(PHONES.doctor, 'wrong')).toEqual(refusal);
    expect(await login('12899999999', 'wrong')).toEqual(refusal);
  });

  test.each([
    [{ password: PASSWORD }, '手机号不能为空'],
    [{ phone: '11000000000', password: PASSWORD }, '请输入正确的手机号'],
    [{ phone: PHONES.doctor, unionid: 'someone', province: 'zj' }, '请输入密码'],
    [{ phone: PHONES.doctor, password: 1234 }, 'password：必须是文本'],
    [{ phone: PHONES.doctor, password: 'x'.repeat(65) }, '密码长度不能超过64位'],
  ])('refuses %j', async (body, message) => {
    const answer = await (await site.anonymous()).call('POST', '/api/login/password', { body });
    expect(answer).toMatchObject({ code: 400, message });
  });

  test.each([
    ['superAdmin', 'localhost zj hn business children'],
    ['areaAdmin', 'localhost zj'],
    ['doctor', 'localhost zj'],
    ['businessAdmin', 'business children'],
  ])('lets the %s in on: %s', async (who, expected) => {
    const admitted = [];
    for (const name of ['localhost', 'zj', 'hn', 'business', 'children']) {
      const { code } = await login(
        PHONES[who],
        PASSWORD,
        name === 'localhost' ? name : `${name}.localhost`,
      );
      admitted.push(...(code === 200 ? [name] : []));
    }
    expect(admitted.join(' ')).toBe(expected);
  });

  test('locks a phone after five wrong passwords, however fast they come, and only for a while', async () => {
    const { phone } = await newUser();
    const answers = await Promise.all(Array.from({ length: 8 }, () => login(phone, 'wrong')));
    expect(answers.map(({ code }) => code).toSorted()).toEqual([
      401, 401, 401, 401, 401, 429, 429, 429,
    ]);
    expect(await login(phone, PASSWORD)).toMatchObject({
      code: 429,
      message: '密码错误次数过多，请15分钟后再试',
    });
    await site.query(
      `update attempt set forget_at = now() - interval '1 second' where subject = '${phone}'`,
    );
    expect((await login(phone, PASSWORD)).code).toBe(200);
  });

  test('stores neither passwords nor tokens', async () => {
    const body = { ...doctorValues(), requestId: 'kept-secret' };
    const created = await root.post(DOCTORS, body);
    expect(await root.post(DOCTORS, body)).toEqual(created);
    const tables = ['account', 'credential', 'session', 'audit', 'answered_request'];
    const rows = await site.query(
      tables.map((table) => `select t::text from ${table} t`).join(' union all '),
    );
    const answers = await site.query('select sealed_answer from answered_request');
    const stored =
      JSON.stringify(rows) + answers.map((row) => Buffer.from(row.sealed_answer, 'base64')).join();
    expect(stored).toContain(created.phone);
    expect(
      [PASSWORD, root.token, created.oneTimePassword, 'kept-secret'].filter((secret) =>
        stored.includes(secret),
      ),
    ).toEqual([]);
    expect(await root.get(`${DOCTORS}/${created.id}`)).not.toHaveProperty('oneTimePassword');
  });
});

describe('a session', () => {
  test('ends on logout and on expiry, leaving the others', async () => {
    const { id, phone, client } = await newUser();
    const other = await site.signIn(phone);
    await client.post('/api/logout');
    expect([await codeOf(client), await codeOf(other)]).toEqual([401, 200]);
    await site.query(`update session set expires_at = now() where account_id = ${id}`);
    expect(await other.call('GET', '/user')).toMatchObject({ code: 401, data: { lapsed: true } });
    expect(await client.call('GET', '/user')).toMatchObject({ code: 401, data: null });
  });

  test('ends everywhere when the password changes', async () => {
    const { phone, client } = await newUser();
    const other = await site.signIn(phone);
    const change = (oldPassword, newPassword) =>
      client.call('PUT', '/api/home/update', { body: { oldPassword, newPassword } });
    expect((await change('wrong', 'next')).data.errors).toEqual({ oldPassword: '旧密码不正确' });
    expect((await change(PASSWORD, 'abc')).data.errors).toEqual({ newPassword: '密码长度不足4位' });
    expect(await change(PASSWORD, ' 新密码 ')).toEqual({
      code: 200,
      message: '密码修改成功',
      data: null,
    });
    expect([await codeOf(client), await codeOf(other)]).toEqual([401, 401]);
    expect([(await login(phone, PASSWORD)).code, (await login(phone, ' 新密码 ')).code]).toEqual([
      401, 200,
    ]);
  });

  test('ends for good when the account is disabled', async () => {
    const { id, phone, client } = await newUser();
    await admin.change(DOCTORS, id, { enabled: false });
    expect(await login(phone, PASSWORD)).toMatchObject({
      code: 403,
      message: '该账号已停用，请联系管理员',
    });
    await admin.change(DOCTORS, id, { enabled: true });
    expect([await codeOf(client), (await login(phone, PASSWORD)).code]).toEqual([401, 200]);
  });

  test('is refused while its hospital is disabled', async () => {
    const ningbo = await site.signIn(PHONES.ningboAdmin);
    const { hospitalId } = await ningbo.get(INFO);
    const [own] = await ningbo.rows('/api/sys/hospital');
    const ownTry = await ningbo.call('PUT', `/api/sys/hospital/${hospitalId}`, {
      body: { ...own, enabled: false },
    });
    expect(ownTry.code).toBe(403);
    await root.change('/api/sys/hospital', hospitalId, { enabled: false });
    expect(await ningbo.call('GET', INFO)).toMatchObject({
      code: 401,
      message: '所属医院已停用，请联系管理员',
    });
  });

  test('gets 498 from a change of rights until it fetches user info, and not from a new name', async () => {
    const { id, client } = await newUser();
    await root.change(DOCTORS, id, { name: '改名' });
    expect(await codeOf(client)).toBe(200);
    await root.change(DOCTORS, id, { supervise: true });
    expect([await codeOf(client), await codeOf(client)]).toEqual([498, 498]);
    expect(await client.get(INFO)).toMatchObject({
      supervise: true,
      role: 4,
      type: 1,
      gov: true,
      province: 'zj',
    });
    expect(await codeOf(client)).toBe(200);
  });

  test('on a one-time password can do nothing but change it', async () => {
    const { id, phone, client } = await newUser();
    await Promise.all(Array.from({ length: 6 }, () => login(phone, 'forgotten')));
    const { oneTimePassword } = await admin.post(`${DOCTORS}/${id}/resetPassword`);
    const fresh = await site.signIn(phone, { password: oneTimePassword });
    expect([
      await codeOf(client),
      await codeOf(fresh),
      (await fresh.get(INFO)).mustChangePassword,
    ]).toEqual([401, 403, true]);
    const same = { oldPassword: oneTimePassword, newPassword: oneTimePassword };
    expect((await fresh.call('PUT', '/api/home/update', { body: same })).message).toBe(
      '新密码不能与旧密码相同',
    );
  });
});

describe('nobody reaches wider than themselves', () => {
  test.each([
    ['an area admin making a super admin', area, { role: 1 }, 'role'],
    [
      "an area admin making the province's admin",
      area,
      { role: 2, regionCode: '330000' },
      'regionCode',
    ],
    [
      'an area admin adding an edition',
      area,
      { role: 2, regionCode: '330106', editions: ['government', 'business'] },
      'editions',
    ],
    ['a hospital admin making an area admin', admin, { role: 2, regionCode: '330106' }, 'role'],
  ])('%s', async (_, client, values, field) => {
    const { code, data } = await client.call('POST', ADMINS, { body: { ...person(), ...values } });
    expect([code, Object.keys(data.errors)]).toEqual([403, [field]]);
  });

  test('a hospital admin promoting themselves, or a doctor to supervisor', async () => {
    const [own] = await admin.rows(ADMINS, { phone: PHONES.hospitalAdmin });
    const promoted = await admin.call('PUT', `${ADMINS}/${own.id}`, {
      body: { version: own.version, role: 1 },
    });
    const flagged = await admin.call('POST', DOCTORS, {
      body: { ...doctorValues(), supervise: true },
    });
    const smuggled = await admin.call('POST', DOCTORS, { body: { ...doctorValues(), role: 1 } });
    expect([promoted.code, flagged.code, smuggled.code]).toEqual([403, 403, 400]);
  });

  test('a wider account cannot be edited, reset or deleted, through either view', async () => {
    const [superAdmin] = await root.rows(ADMINS, { role: 1 });
    const [provincial] = await root.rows(ADMINS, { phone: '12800000011' });
    const both = await root.post(ADMINS, {
      ...person(),
      role: 2,
      regionCode: '330106',
      editions: ['government', 'business'],
    });
    const [hospitalAdmin] = await root.rows(ADMINS, { phone: PHONES.hospitalAdmin });
    const before = await site.contents();
    for (const [api, { id, version }, code] of [
      [ADMINS, superAdmin, 404],
      [ADMINS, provincial, 404],
      [ADMINS, both, 403],
      [DOCTORS, hospitalAdmin, 404],
    ]) {
      const answers = [
        await area.call('PUT', `${api}/${id}`, { body: { version, phone: '12899999998' } }),
        await area.call('POST', `${api}/${id}/resetPassword`),
        await area.call('DELETE', `${api}/${id}`),
      ];
      expect(answers.map((answer) => answer.code)).toEqual([code, code, code]);
    }
    expect(await site.contents()).toEqual(before);
  });

  test('an area admin getting into the other edition through a hospital that has both', async () => {
    const [both] = await area.rows('/api/sys/hospital', { keyword: '杏林' });
    const [doctor] = await area.rows(DOCTORS, { hospitalId: both.id });
    const made = await area.post(ADMINS, { ...person(), role: 3, hospitalId: campus.hospitalId });
    const answers = [
      await area.call('POST', '/api/sys/hospital', {
        body: { name: '两版医院', regionCode: '330106', editions: both.editions },
      }),
      await area.call('POST', ADMINS, { body: { ...person(), role: 3, hospitalId: both.id } }),
      await area.call('POST', `${DOCTORS}/${doctor.id}/resetPassword`),
      await area.call('PUT', `${ADMINS}/${made.id}`, { body: { version: 1, hospitalId: both.id } }),
    ];
    expect(answers.map(({ code }) => code)).toEqual([403, 403, 403, 403]);
    expect((await area.change(DOCTORS, doctor.id, { supervise: true })).supervise).toBe(true);
  });

  test('a known phone hands over nothing', async () => {
    const { code, message } = await admin.call('POST', DOCTORS, {
      body: { ...doctorValues(), phone: PHONES.supervisor },
    });
    expect([code, message]).toEqual([409, '手机号：已存在，不能重复']);
    expect(await admin.get('/api/sys/user/name', { phone: PHONES.supervisor })).toEqual([]);
  });

  test('a new role drops the scope of the old one', async () => {
    const { id } = await area.post(ADMINS, {
      ...person(),
      role: 3,
      hospitalId: campus.hospitalId,
      regionCode: '330100',
    });
    expect(await area.get(`${ADMINS}/${id}`)).toMatchObject({ regionCode: null, editions: [] });
    const changed = await area.change(ADMINS, id, { role: 2, regionCode: '330106' });
    expect(changed).toMatchObject({
      hospitalId: null,
      regionCode: '330106',
      editions: ['government'],
    });
  });

  test("a profile's location leaves the territory alone", async () => {
    const profile = {
      name: '新昵称',
      gender: 1,
      region_code: '460000',
      introduction: '你好',
      avatar_image: null,
    };
    expect(await area.put('/user', profile)).toMatchObject({ ...profile, territory: '330100' });
    expect(await area.rows('/api/sys/hospital', { regionCode: '460000' })).toEqual([]);
    expect((await area.call('PUT', '/user', { body: { ...profile, role: 1 } })).code).toBe(400);
  });
});

test("a doctor's profile has its own messages, and skills", async () => {
  const { client } = await newUser();
  expect((await client.call('PUT', '/user', { body: { skillIds: [] } })).data.errors).toEqual({
    name: '请输入昵称',
    gender: '请选择性别',
    region_code: '请选择所在地',
    skillIds: '请选择擅长技能',
    introduction: '请输入个人简介',
  });
  const [skill] = await client.get('/skills');
  const profile = { name: '小周', gender: 0, region_code: '330106', introduction: '你好' };
  await client.put('/user', { ...profile, skillIds: [skill.id] });
  await client.put('/user', profile);
  expect(await client.get('/doctor')).toMatchObject({ nickname: '小周', skills: [skill] });
});

// Last, since the demo's super admin may not survive it.
test('the last super admin stays, even when two remove each other at once', async () => {
  const [own] = await root.rows(ADMINS, { role: 1 });
  const path = `${ADMINS}/${own.id}`;
  for (const [method, body] of [
    ['DELETE'],
    ['PUT', { ...own, enabled: false }],
    ['PUT', { ...own, role: 3, hospitalId: 1 }],
  ]) {
    expect(await root.call(method, path, { body })).toMatchObject({
      code: 409,
      message: '必须保留至少一名启用的超级管理员',
    });
  }
  const second = await newUser(ADMINS, { ...person(), role: 1 });
  expect((await root.call('DELETE', path)).message).toBe('不能删除自己的账号');
  await Promise.all([
    root.call('DELETE', `${ADMINS}/${second.id}`),
    second.client.call('DELETE', path),
  ]);
  expect(await site.query('select count(*) from account where role = 1')).toEqual([{ count: '1' }]);
});

test("the key to a user's drafts is theirs alone, and the same at each sign-in", async () => {
  const again = await site.signIn(PHONES.superAdmin);
  const infos = await Promise.all([root, again, admin].map((client) => client.get(INFO)));
  const [first, second, other] = infos.map(({ draftKey }) => draftKey);
  expect(first).toMatch(/^[0-9a-f]{64}$/);
  expect(second).toBe(first);
  expect(other).not.toBe(first);
});
