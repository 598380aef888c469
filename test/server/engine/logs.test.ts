import { describe, expect, test } from 'vitest';
import { REPORT_CALLS } from '../../../src/features/families/calls';
import { VISIT_CALLS } from '../../../src/features/visits/calls';
import { PASSWORD, PHONES } from '../../support/client';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../support/programme';

const { site, root, admin, doctor, ningbo, newModel, newCase, newChild, exam } =
  await startProgramme();
const [zj, hn, business] = await Promise.all(
  ['zj', 'hn', 'business'].map((name) =>
    site.signIn(PHONES.superAdmin, { host: `${name}.localhost` }),
  ),
);
const OPERATIONS = '/api/sys/log/operation';
const LOGINS = '/api/sys/log/login';
const SCHOOLS = '/api/sys/school';

const nameOf = async (client) => (await client.get('/user')).name;
const newSchool = (client, name, regionCode = '330106') =>
  client.post(SCHOOLS, { name, type: 2, regionCode });
const latest = async (api, query = {}, client = root) =>
  (await client.get(`${api}/list`, query)).list[0];
const historyOf = async (client, api, { id }) => (await client.get(`${api}/${id}/changes`)).list;

/** Each change as `label: from > to`, in Chinese. */
const lines = ({ story }) =>
  story.changes.map(({ label, from, to }) =>
    to === undefined ? label[0] : `${label[0]}: ${from?.[0] ?? ''} > ${to?.[0] ?? ''}`,
  );

describe('the operation log', () => {
  test('tells who changed which record, from what to what, in words', async () => {
    const row = await newSchool(admin, '日志小学');
    const [other] = await root.rows('/api/sys/hospital', { keyword: '青禾' });
    await root.change(SCHOOLS, row.id, { type: 1, regionCode: '330109', hospitalId: other.id });
    const entry = await latest(OPERATIONS);
    expect(entry).toMatchObject({
      actor: await nameOf(root),
      resource: 'school',
      name: '日志小学',
      story: { deed: { label: ['修改', 'Edit'] } },
    });
    expect(lines(entry)).toEqual([
      '学校类型: 小学 > 幼儿园',
      '所在地区: 浙江省 / 杭州市 / 西湖区 > 浙江省 / 杭州市 / 萧山区',
      '负责医院: 杭州市晨曦口腔医院 > 杭州市萧山区青禾医院',
    ]);
    expect(await root.get(`${OPERATIONS}/${entry.id}`)).toEqual(entry);
  });

  test('still names a record, and a reference to it, once it is deleted', async () => {
    const skill = await root.post('/api/sys/skills', { name: '已撤销的技能' });
    const { id, skillIds } = await doctor.get('/doctor');
    await root.change('/api/sys/doctor', id, { skillIds: [skill.id] });
    await root.change('/api/sys/doctor', id, { skillIds });
    await root.delete(`/api/sys/skills/${skill.id}`);
    const [deleted, undone, , created] = (await root.get(`${OPERATIONS}/list`)).list;
    expect([deleted.name, created.name]).toEqual(['已撤销的技能', '已撤销的技能']);
    expect(lines(undone)).toEqual([expect.stringMatching(/^擅长技能: 已撤销的技能 > /)]);
  });

  test('filters by person, resource, action and days', async () => {
    await newSchool(ningbo, '筛选小学', '330203');
    await newSchool(admin, '别人的小学');
    const day = new Date(Date.now() + 8 * 3_600_000).toISOString().slice(0, 10);
    const asked = { actor: await nameOf(ningbo), resource: 'school', action: 'create' };
    const found = async (query) =>
      (await root.rows(OPERATIONS, { ...asked, ...query })).map(({ name }) => name);
    expect(await found({ atFrom: '2020-01-01', atTo: day })).toEqual(['筛选小学']);
    for (const query of [{ atTo: '2020-01-01' }, { action: 'delete' }, { resource: 'campus' }]) {
      expect(await found(query)).toEqual([]);
    }
    for (const query of [
      { order: '+actor' },
      { name: '小学' },
      { action: 'x' },
      { atTo: '昨天' },
    ]) {
      const { data } = await root.call('GET', `${OPERATIONS}/list`, { query });
      expect(Object.keys(data.errors)).toEqual(Object.keys(query));
    }
  });

  test("shows each way of seeing a child's record, and every export", async () => {
    const model = await newModel();
    const child = await newCase(model, exam({ teeth: molars(SEALED) }));
    const token = await doctor.post(`${CASES}/${child.id}/link`);
    const nobody = await site.anonymous();
    const ways = [
      [() => doctor.get(`${CASES}/${child.id}`), 'read', child.name],
      [() => doctor.get(`${CASES}/${child.id}/changes`), 'read', child.name],
      [() => doctor.rows(CASES, { ids: child.id, reveal: true }), 'reveal', child.name],
      [() => doctor.rows(CASES, { ids: child.id, reveal: 'export' }), 'export', child.name],
      [() => doctor.get(`${MODELS}/${model.id}/sheet`), 'read', model.name],
      [() => doctor.get(`${MODELS}/${model.id}/sheet`, { print: true }), 'print', model.name],
      [() => nobody.get(REPORT_CALLS.byToken.replace(':token', token)), 'read', child.name],
      [() => doctor.rows(SCHOOLS, { reveal: 'export' }), 'export', null],
      [() => root.rows(LOGINS, { reveal: 'export' }), 'export', null],
      [() => doctor.post('/api/fad/statistics/export'), 'export', null],
    ];
    for (const [look, action, name] of ways) {
      const before = await latest(OPERATIONS);
      await look();
      const entry = await latest(OPERATIONS);
      expect(entry).toMatchObject({ action, name });
      expect(entry.id).toBeGreaterThan(before.id);
    }
  });

  test('tells namesakes apart, also in entries from before it did, and once one is gone', async () => {
    const DOCTORS = '/api/sys/doctor';
    const { id, name, hospitalId, departmentId, names } = await doctor.get('/doctor');
    const twin = await root.post(DOCTORS, { name, phone: '12855550077', level: 3, departmentId });
    expect((await latest(OPERATIONS)).name).toBe(`${name} (128****0077)`);
    const password = twin.oneTimePassword;
    const first = await site.signIn(twin.phone, { password });
    await first.put('/api/home/update', { oldPassword: password, newPassword: PASSWORD });
    const other = await site.signIn(twin.phone);
    const who = (phone) => ({ role: 4, hospital: names.hospitalId, phone });
    expect(await latest(LOGINS, { name, phone: twin.phone })).toMatchObject(who('128****0077'));

    const model = await newModel({ hospitalId, doctorIds: [id, twin.id] });
    const child = await newCase(model, exam({ teeth: molars({ code: '0' }), examinerId: id }));
    await other.change(CASES, child.id, { examinerId: twin.id });
    await doctor.change(CASES, child.id, { examinerId: id });
    const check = async () => {
      const [mine, theirs] = await historyOf(admin, CASES, child);
      expect([mine, theirs]).toMatchObject([who('128****0004'), who('128****0077')]);
      expect(lines(theirs)).toContain(`检查医生: ${name} (128****0004) > ${name} (128****0077)`);
      const asked = { actor: name, action: 'update', resource: 'diagnose', role: 4 };
      for (const phone of ['0077', twin.phone]) {
        const found = await root.rows(OPERATIONS, { ...asked, phone, hospital: '晨曦' });
        expect(found).toMatchObject([{ id: theirs.id, ...who('128****0077') }]);
      }
      expect(await root.rows(OPERATIONS, { ...asked, hospital: '青禾' })).toEqual([]);
      expect(await root.rows(OPERATIONS, { ...asked, role: 3 })).toEqual([]);
    };
    await site.query(
      `update audit set role = null, hospital = null, phone = null where account_id = ${id}`,
    );
    await check();
    await site.query(
      `update audit set role = 4, hospital = '${names.hospitalId}', phone = '128****0004' where account_id = ${id}`,
    );
    await root.change(MODELS, model.id, { doctorIds: [id] });
    await root.delete(`${DOCTORS}/${twin.id}`);
    await check();
  });

  test("keeps a doctor's name, as their records do, whatever their nickname", async () => {
    const { id, name } = await doctor.get('/doctor');
    const child = await newCase(await newModel(), exam({ teeth: molars(SEALED) }));
    const profile = { name: '牙仙', gender: 0, region_code: '330106', introduction: '你好' };
    expect(await doctor.put('/user', profile)).toMatchObject({ name: '牙仙', realName: name });
    expect(await doctor.change(CASES, child.id, { note: '改过' })).toMatchObject({
      updatedBy: name,
      names: { examinerId: name, operatorId: name },
    });
    expect((await latest(OPERATIONS)).actor).toBe(name);
    for (const [path, body, code] of [
      ['/user', { ...profile, realName: '牙仙' }, 400],
      [`/api/sys/doctor/${id}`, { name: '牙仙', version: 1 }, 403],
      [`/api/sys/admin/${id}`, { name: '牙仙', version: 1 }, 403],
    ]) {
      expect((await doctor.call('PUT', path, { body })).code).toBe(code);
    }
    await doctor.put('/user', { ...profile, name });
    expect(await doctor.get('/doctor')).toMatchObject({ name, nickname: null });
  });

  test('has words for every entry that the demo made', async () => {
    const actions = await site.query(
      "select distinct action from audit where resource <> 'notice'",
    );
    for (const { action } of actions) {
      expect((await root.call('GET', `${OPERATIONS}/list`, { query: { action } })).code).toBe(200);
    }
  });
});

describe("a site's logs", () => {
  /** The sites whose operation log mentions the name anywhere. */
  async function sitesShowing(name) {
    const shown = [];
    for (const [key, client] of Object.entries({ national: root, zj, hn, business })) {
      const rows = await client.rows(OPERATIONS, { resource: 'school' });
      shown.push(...(JSON.stringify(rows).includes(name) ? [key] : []));
    }
    return shown;
  }

  test("hold its own edition's and province's records and no others", async () => {
    const clinic = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
    await admin.delete(`${SCHOOLS}/${(await newSchool(admin, '浙江的小学')).id}`);
    await newSchool(clinic, '诊所的小学');
    await newSchool(root, '海南的小学', '460106');
    expect(await sitesShowing('浙江的小学')).toEqual(['national', 'zj']);
    expect(await sitesShowing('诊所的小学')).toEqual(['business']);
    expect(await sitesShowing('海南的小学')).toEqual(['national', 'hn']);
    const { id } = await latest(OPERATIONS);
    expect((await zj.call('GET', `${OPERATIONS}/${id}`)).code).toBe(404);
  });

  test('place an entry without a realm by its record, and withhold what cannot be placed', async () => {
    const [kept, gone] = [await newSchool(admin, '旧的小学'), await newSchool(admin, '已删的小学')];
    await admin.delete(`${SCHOOLS}/${gone.id}`);
    await site.query(
      `update audit set realm = null where resource = 'school' and row_id in (${kept.id}, ${gone.id})`,
    );
    expect(await sitesShowing('旧的小学')).toEqual(['national', 'zj']);
    expect(await sitesShowing('已删的小学')).toEqual([]);
    expect(await latest(OPERATIONS)).toMatchObject({
      action: 'delete',
      actor: await nameOf(admin),
      name: null,
      story: { changes: [] },
    });
  });

  test.each([OPERATIONS, LOGINS])('%s is for super admins, and nobody can write', async (api) => {
    const { id } = await latest(api);
    for (const path of ['list', id]) {
      expect((await admin.call('GET', `${api}/${path}`)).code).toBe(403);
    }
    const before = await root.rows(api);
    for (const [method, path] of [
      ['POST', api],
      ['PUT', `${api}/${id}`],
      ['DELETE', `${api}/${id}`],
    ]) {
      const response = await fetch(site.url + path, root.seal(method, { body: { version: 1 } }));
      expect((await response.json()).code).toBe(404);
    }
    expect(await root.rows(api)).toEqual(before);
  });

  test('count only so far ahead, and can be paged to their end', async () => {
    await site.query(`insert into audit (at, actor, resource, row_id, action, changes, realm)
      select '2021-01-01', '很多', 'school', n, 'read', '{}', 'government/46' from generate_series(1, 10200) n`);
    const page = (number) =>
      hn.get(`${OPERATIONS}/list`, { actor: '很多', perPage: 500, page: number });
    expect((await page(1)).total).toBe(10_000);
    const { list, total } = await page(21);
    expect([list.length, total]).toEqual([200, 10_200]);
  });
});

describe("a record's history", () => {
  test('goes tooth by tooth, and says of personal fields only that they changed', async () => {
    const child = await newCase(await newModel(), exam({ teeth: molars(SEALED) }));
    const teeth = molars(SEALED, { 26: { code: '1' } });
    await doctor.change(CASES, child.id, { teeth, guardianPhone: '12866660000' });
    const steps = await historyOf(doctor, CASES, child);
    expect(steps.map(({ story }) => story.deed.value)).toEqual(['update', 'create']);
    expect(lines(steps[0])).toEqual([
      '家长电话',
      `26 牙: 无龋；适应证；已封闭；2020-10-02；${child.names.operatorId} > 龋`,
      '封闭牙数: 4 > 3',
    ]);
    expect(JSON.stringify(steps)).not.toMatch(new RegExp(`${child.idCard}|12866660000`));
  });

  test("of a transferred child begins where the case came into the reader's scope", async () => {
    const from = await newModel({ name: '转出的模型' });
    const to = await newModel({}, ningbo);
    const child = newChild();
    const earlier = { className: '原班', note: '原校的备注' };
    const row = await newCase(from, { ...child, ...earlier });
    await root.post(VISIT_CALLS.askTransfer.replace(':id', to.id), child);
    await ningbo.change(CASES, row.id, { note: '新的备注' });

    const { list, total } = await ningbo.get(`${CASES}/${row.id}/changes`);
    expect([total, ...list.map(lines)]).toEqual([2, ['备注:  > 新的备注'], []]);
    expect(list[1].story.note[0]).toContain('范围之外转入');
    const whole = await historyOf(root, CASES, row);
    expect(whole.map(({ story }) => story.deed.value)).toEqual(['update', 'move', 'create']);
    expect(lines(whole[1])).toContain('备注: 原校的备注 > ');
  });

  test('explains a row that was added in a batch', async () => {
    const [row] = await admin.rows(SCHOOLS, { order: '+id' });
    const { story } = (await historyOf(admin, SCHOOLS, row)).at(-1);
    expect(story).toMatchObject({ deed: { value: 'create' }, changes: [] });
    expect(story.note[0]).toContain('一并新增');
  });

  test('needs the right to read the record, within scope', async () => {
    const { id } = await newSchool(admin, '有历史的小学');
    expect((await ningbo.call('GET', `${SCHOOLS}/${id}/changes`)).code).toBe(404);
    expect((await doctor.call('GET', '/api/sys/admin/1/changes')).code).toBe(403);
  });
});

describe('the login log', () => {
  const EDGE = 'Mozilla/5.0 (Windows NT 10.0) Chrome/120.0.0.0 Safari/537.36 Edg/121.0.1';

  async function attempt(phone, password, host = 'localhost') {
    const client = (await site.anonymous(host)).with({ 'User-Agent': EDGE });
    return client.call('POST', '/api/login/password', { body: { phone, password } });
  }

  test('has each sign-in and sign-out, with its site, address and browser', async () => {
    const { data: token } = await attempt(PHONES.doctor, PASSWORD);
    expect(await latest(LOGINS, {}, zj)).toMatchObject({
      outcome: 'signedIn',
      name: await nameOf(doctor),
      phone: '128****0004',
      site: '儿童口腔健康平台',
      address: '127.0.0.1',
      browser: 'Edge 121 · Windows',
    });
    expect((await latest(LOGINS, {}, zj.with({ Language: 'en' }))).site).toBe('Oral Health');
    await doctor.with({ Authorization: token }).post('/api/logout');
    expect((await latest(LOGINS)).outcome).toBe('signedOut');
    for (const other of [hn, business]) {
      expect(await other.rows(LOGINS, { name: await nameOf(doctor) })).toEqual([]);
    }
  });

  test('gives the cause of each failure, and never what may be a password', async () => {
    await attempt('hunter2-secret', PHONES.doctor);
    await attempt('12877770000', 'hunter2-secret');
    for (let count = 0; count < 6; count += 1) {
      await attempt(PHONES.supervisor, 'hunter2-secret');
    }
    const { list } = await root.get(`${LOGINS}/list`, { perPage: 8 });
    expect(list.map(({ outcome }) => outcome).reverse()).toEqual([
      'malformed',
      'unknownPhone',
      ...Array(4).fill('wrongPassword'),
      'lockedOut',
      'locked',
    ]);
    expect(JSON.stringify(await site.query('select * from login'))).not.toMatch(
      /hunter|cret|128\d{8}/,
    );

    await attempt(PHONES.doctor, PASSWORD, 'hn.localhost');
    expect(await latest(LOGINS, {}, hn)).toMatchObject({ outcome: 'otherSite', name: null });
    const { id } = await ningbo.get('/user');
    await root.change('/api/sys/admin', id, { enabled: false });
    await attempt(PHONES.ningboAdmin, PASSWORD);
    expect((await latest(LOGINS)).outcome).toBe('disabled');
  });

  test("only counts a flood, and still tells of a real account's wrong password", async () => {
    const total = async () => (await site.query('select sum(times)::int as n from login'))[0].n;
    const before = await total();
    for (let count = 0; count < 50; count += 1) {
      await attempt('x', 'y');
    }
    expect(await total()).toBe(before + 50);
    expect((await root.rows(LOGINS, { outcome: 'malformed' })).length).toBeLessThanOrEqual(30);
    await attempt(PHONES.areaAdmin, 'not-it');
    expect((await latest(LOGINS)).outcome).toBe('wrongPassword');
  });
});
