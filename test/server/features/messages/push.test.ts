import { describe, expect, test } from 'vitest';
import { childNumbered } from '../../../support/children';
import { PHONES } from '../../../support/client';
import { DELIVERIES, MESSAGES, schoolOf, TEMPLATES } from '../../../support/push';
import { startSite } from '../../../support/site';

const site = await startSite();
const root = await site.signIn(PHONES.superAdmin);
const clinic = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
const hainan = await site.signIn(PHONES.superAdmin, { host: 'hn.localhost' });
const doctor = await site.signIn(PHONES.doctor);
const { hospitalId, name: doctorName, workplace } = await doctor.get('/api/sys/user/info');

const words = { title: '标题', body: '内容' };
const toHospital = { audience: 'hospital', hospitalId, ...words };
const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
const reach = (api, audience) => api.post(`${MESSAGES}/reach`, audience);
const tally = async ({ id }) => (await root.get(`${MESSAGES}/tallies`, { ids: id }))[0].outcomes;
const noticesCalled = (title) => doctor.rows('/api/msg/notice', { title });
const timePasses = ({ id }) => site.query(`update message set send_at = now() where id = ${id}`);
const errorsOf = async (api, path, body) => (await api.call('POST', path, { body })).data?.errors;

describe('who may push', () => {
  test('nobody without the tag reads or writes any of it', async () => {
    const others = [
      doctor,
      await site.signIn(PHONES.hospitalAdmin),
      await site.signIn(PHONES.superAdmin, { host: 'business.localhost' }),
    ];
    const calls = [
      ...[MESSAGES, TEMPLATES, DELIVERIES].flatMap((api) => [
        ['GET', `${api}/list`],
        ['GET', `${api}/lookup`],
        ['GET', `${api}/1`],
        ['POST', api],
        ['DELETE', `${api}/1`],
      ]),
      ['POST', `${MESSAGES}/reach`],
      ['POST', `${MESSAGES}/1/cancel`],
      ['POST', `${MESSAGES}/1/resend`],
      ['GET', `${MESSAGES}/tallies`],
    ];
    for (const api of others) {
      for (const [method, path] of calls) {
        expect((await api.call(method, path)).code, `${method} ${path}`).toBe(403);
      }
    }
  });

  test.each([MESSAGES, TEMPLATES, DELIVERIES])('the editions share no row of %s', async (api) => {
    const [[ours], [theirs]] = [await root.rows(api), await clinic.rows(api)];
    expect((await clinic.call('GET', `${api}/${ours.id}`)).code).toBe(404);
    expect((await root.call('GET', `${api}/${theirs.id}`)).code).toBe(404);
  });

  test.each([MESSAGES, TEMPLATES, DELIVERIES])(
    "a province's site has none of the national site's %s",
    async (api) => {
      const { model } = await schoolOf(root, [['甲', '12894000001']]);
      await root.post(TEMPLATES, { name: api, ...words });
      await root.post(MESSAGES, { audience: 'model', modelId: model.id, ...words });
      expect(await hainan.rows(api)).toEqual([]);
    },
  );

  test("an audience lies within the sender's scope and edition", async () => {
    const [[model], [template], [sent]] = [
      await root.rows('/api/fad/model', { hospitalId }),
      await root.rows(TEMPLATES),
      await root.rows(MESSAGES),
    ];
    const before = await site.contents();
    for (const api of [clinic, hainan]) {
      for (const [field, audience] of Object.entries({
        hospitalId: { audience: 'hospital', hospitalId },
        modelId: { audience: 'model', modelId: model.id },
        schoolId: { audience: 'school', schoolId: model.schoolId, year: model.year },
      })) {
        expect(await errorsOf(api, MESSAGES, { ...audience, ...words })).toHaveProperty(field);
        expect(await errorsOf(api, `${MESSAGES}/reach`, audience)).toHaveProperty(field);
      }
    }
    const own = { audience: 'role', roles: [4], ...words };
    expect(await errorsOf(clinic, MESSAGES, { ...own, templateId: template.id })).toHaveProperty(
      'templateId',
    );
    expect(await errorsOf(clinic, MESSAGES, { ...own, roles: [1, 2] })).toHaveProperty('audience');
    expect(await clinic.get(`${MESSAGES}/tallies`, { ids: sent.id })).toEqual([]);
    expect(await site.contents()).toEqual(before);
    for (const api of [root, clinic, hainan]) {
      const doctors = await api.rows('/api/sys/doctor', { enabled: true });
      const { recipients } = await reach(api, { audience: 'role', roles: [4] });
      expect(recipients).toBe(doctors.length);
    }
  });
});

describe('templates', () => {
  test('an unknown placeholder is refused by name, on creation and on a change', async () => {
    const values = { name: '甲', ...words };
    expect(await errorsOf(root, TEMPLATES, { ...values, body: '{家长}您好' })).toEqual({
      body: expect.stringContaining('没有 {家长} 这个占位符'),
    });
    const { id } = await root.post(TEMPLATES, values);
    await expect(root.change(TEMPLATES, id, { title: '{x}' })).rejects.toThrow('{x}');
    expect((await root.call('POST', TEMPLATES, { body: values })).code).toBe(409);
    expect(await clinic.post(TEMPLATES, values)).toMatchObject(values);
  });

  test('deleting one leaves the messages made from it', async () => {
    const template = await root.post(TEMPLATES, { name: '乙', ...words });
    const { id } = await root.post(MESSAGES, { ...toHospital, templateId: template.id });
    await root.delete(`${TEMPLATES}/${template.id}`);
    expect(await root.get(`${MESSAGES}/${id}`)).toMatchObject({ ...words, templateId: null });
  });
});

describe('to staff', () => {
  test('each enabled account gets its own text at once, as many as were counted', async () => {
    const [{ id }] = await root.rows('/api/sys/doctor', { hospitalId });
    const audience = { audience: 'hospital', hospitalId };
    const all = await reach(root, audience);
    await root.change('/api/sys/doctor', id, { enabled: false });
    const { recipients, hasChannel } = await reach(root, audience);
    expect([recipients, hasChannel]).toEqual([all.recipients - 1, true]);
    const sent = await root.post(MESSAGES, {
      ...audience,
      title: '即时',
      body: '{员工}@{hospital}',
    });
    expect(sent.status).toBe('finished');
    expect(await tally(sent)).toEqual({ notified: recipients });
    expect(await noticesCalled('即时')).toMatchObject([{ body: `${doctorName}@${workplace}` }]);
  });

  test('a scheduled message waits, goes once, and knows of an account deleted meanwhile', async () => {
    const leaver = await root.post('/api/sys/admin', {
      name: '离职',
      phone: '12893000001',
      role: 3,
      hospitalId,
    });
    const sent = await root.post(MESSAGES, { ...toHospital, title: '定时', sendAt: inAnHour() });
    await root.delete(`/api/sys/admin/${leaver.id}`);
    await site.runJob('beginMessages');
    expect(await noticesCalled('定时')).toEqual([]);
    expect((await root.call('DELETE', `${MESSAGES}/${sent.id}`)).code).toBe(409);
    await timePasses(sent);
    await site.runJob('beginMessages');
    await site.runJob('beginMessages');
    expect(await noticesCalled('定时')).toMatchObject([{ createdBy: sent.createdBy }]);
    expect(await tally(sent)).toEqual({ notified: expect.any(Number), noAccount: 1 });
    expect((await root.call('POST', `${MESSAGES}/${sent.id}/cancel`)).code).toBe(409);
    expect((await root.call('PUT', `${MESSAGES}/${sent.id}`, { body: sent })).code).toBe(403);
  });

  test('a cancelled message never goes, and can be deleted with its deliveries', async () => {
    const sent = await root.post(MESSAGES, { ...toHospital, title: '作罢', sendAt: inAnHour() });
    await root.post(`${MESSAGES}/${sent.id}/cancel`);
    await timePasses(sent);
    await site.runJob('beginMessages');
    expect(await noticesCalled('作罢')).toEqual([]);
    expect(Object.keys(await tally(sent))).toEqual(['cancelled']);
    await root.delete(`${MESSAGES}/${sent.id}`);
    expect(await root.rows(DELIVERIES, { messageId: sent.id })).toEqual([]);
  });

  test('a message does not keep its model from being deleted, and then reaches nobody', async () => {
    const { model } = await schoolOf(root, [['待删', '12800007009']]);
    const toModel = { audience: 'model', modelId: model.id, ...words, sendAt: inAnHour() };
    const sent = await root.post(MESSAGES, toModel);
    await (await site.signIn(PHONES.hospitalAdmin)).delete(`/api/fad/model/${model.id}`);
    await timePasses(sent);
    await site.runJob('beginMessages');
    expect(await tally(sent)).toEqual({ noCase: 1 });
  });

  test.each([
    [{ sendAt: '2020-01-01T00:00Z' }, 'sendAt', '今后一年'],
    [{ sendAt: '2999-01-01T00:00Z' }, 'sendAt', '今后一年'],
    [{ body: '{child}' }, 'body', '{child} 不适用'],
    [{ audience: 'role', roles: [2], title: '{医院}' }, 'title', '没有可填入 {医院}'],
    [{ audience: 'role', roles: [] }, 'roles', ''],
    [{ body: '{医院}'.repeat(120) }, 'body', '1000'],
  ])('refusal %#: nothing is saved', async (values, field, message) => {
    const before = await site.contents();
    expect(await errorsOf(root, MESSAGES, { ...toHospital, ...values })).toEqual({
      [field]: expect.stringContaining(message),
    });
    expect(await site.contents()).toEqual(before);
  });
});

test("a school's children are counted once each, and with no channel nothing says sent", async () => {
  const { idCard, gender, birthDate } = childNumbered(7000);
  const numbered = { idCard, gender, birthDate };
  const { school, addModel } = await schoolOf(root, [
    ['甲', '12894000001', numbered],
    ['乙', '12894000002'],
    ['丙', null],
  ]);
  await addModel(
    [
      ['甲', '12894000009', numbered],
      ['乙', null],
    ],
    { modelTypeId: 2, startDate: '2025-11-03' },
  );
  await addModel([['丁', '12894000004']], { year: 2024 });
  const audience = { audience: 'school', schoolId: school.id, year: 2025 };
  expect(await reach(root, audience)).toMatchObject({
    recipients: 2,
    withoutPhone: 1,
    hasChannel: false,
  });
  const sent = await root.post(MESSAGES, { ...audience, title: '{学校}', body: '{儿童} {日期}' });
  await site.runJob('callWebhook');
  expect(await root.rows(DELIVERIES, { messageId: sent.id })).toMatchObject([
    { title: school.name, body: '甲 2025-11-03', phone: '128****0009', outcome: 'noChannel' },
    { body: '乙 2025-11-03', phone: '128****0002', outcome: 'noChannel' },
    { body: '丙 2025-10-01', phone: null, outcome: 'noPhone' },
  ]);
  expect(await root.get(`${MESSAGES}/${sent.id}`)).toMatchObject({ status: 'finished' });
});

describe("a guardian's text follows the case", () => {
  const CASES = '/api/fad/diagnose';
  const deliveriesOf = ({ id }) => root.rows(DELIVERIES, { messageId: id });
  const casesOf = ({ id }) => root.rows(CASES, { modelId: id, order: '+id' });
  async function begin(sent) {
    await timePasses(sent);
    await site.runJob('beginMessages');
  }

  test('once for a child who has an ID number on only one of two cases', async () => {
    const { school, model, addModel } = await schoolOf(root, []);
    const child = childNumbered(7001);
    await root.post(CASES, { ...child, modelId: model.id });
    const fluoride = await addModel([], { modelTypeId: 2 });
    await root.post(CASES, { ...child, idCard: null, modelId: fluoride.id });
    const sent = await root.post(MESSAGES, {
      audience: 'school',
      schoolId: school.id,
      year: 2025,
      ...words,
    });
    expect(await deliveriesOf(sent)).toMatchObject([{ name: child.name }]);
  });

  test('once for two children who turn out to be one before it goes', async () => {
    const { school, model, addModel } = await schoolOf(root, []);
    const child = childNumbered(7002);
    await root.post(CASES, { ...child, modelId: model.id });
    const { id } = await root.post(CASES, {
      ...child,
      modelId: (await addModel([], { modelTypeId: 2 })).id,
      idCard: null,
      guardianPhone: '12894100009',
      className: '5',
    });
    const audience = { audience: 'school', schoolId: school.id, year: 2025 };
    const sent = await root.post(MESSAGES, { ...audience, ...words, sendAt: inAnHour() });
    await root.change(CASES, id, { idCard: child.idCard });
    await begin(sent);
    expect(await tally(sent)).toEqual({ waiting: 1, cancelled: 1 });
  });

  test("to a corrected name, and never to another child's guardian", async () => {
    const { model } = await schoolOf(root, [
      ['赵晓丽', '12894100001'],
      ['钱大为', '12894100002'],
    ]);
    const toModel = { audience: 'model', modelId: model.id, title: '标题', body: '{儿童}家长' };
    const sent = await root.post(MESSAGES, { ...toModel, sendAt: inAnHour() });
    const [slip, mixUp] = await casesOf(model);
    await root.change(CASES, slip.id, { name: '赵小丽', guardianPhone: '12894100003' });
    await root.change(CASES, mixUp.id, childNumbered(7003));
    await begin(sent);
    expect(await deliveriesOf(sent)).toMatchObject([
      { body: '赵小丽家长', phone: '128****0003', outcome: 'waiting' },
      { body: '钱大为家长', phone: '128****0002', outcome: 'noCase' },
    ]);
  });

  test('and tells one who refused that no treatment is to come, until they agree', async () => {
    const { model } = await schoolOf(root, [
      ['孙一', '12894100011'],
      ['李二', '12894100012'],
    ]);
    const answer = ({ id }, consent) =>
      root.change(CASES, id, { consent, consentDate: '2025-09-20' });
    const [one, other] = await casesOf(model);
    await answer(one, 'refused');
    const audience = { audience: 'model', modelId: model.id };
    expect(await reach(root, audience)).toMatchObject({ recipients: 2, declined: 1 });
    const sent = await root.post(MESSAGES, { ...audience, ...words });
    const told = expect.stringMatching(
      /^内容\n按您的意见，我们不会再为孩子安排窝沟封闭。如改变主意[^\n]+$/,
    );
    const bodies = async () => (await deliveriesOf(sent)).map(({ body }) => body);
    expect(await bodies()).toEqual([told, '内容']);
    await site.runJob('callWebhook');
    await answer(one, 'given');
    await answer(other, 'withdrawn');
    await root.post(`${MESSAGES}/${sent.id}/resend`);
    expect(await bodies()).toEqual(['内容', told]);
  });
});
