import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import tls from 'node:tls';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { addDays, formatTime, today } from '../../../../src/config/calendar';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { canSendCodes, messagesServer, sendCode } from '../../../../src/features/messages/server';
import { behaviours } from '../../../../src/server/features';
import { Client, PHONES } from '../../../support/client';
import { serve } from '../../../support/command';
import { removeFolder, scratchFolder } from '../../../support/demoFolder';
import { CASES, MODELS, molars, startProgramme } from '../../../support/programme';
import { DELIVERIES, MESSAGES, schoolOf, TEMPLATES } from '../../../support/push';
import { newLocation } from '../../../support/site';
import * as standIns from '../../../support/smsServices';

const folder = scratchFolder();
const identity = standIns.certificateIn(folder);
const PUBLIC = 'https://kq.example.org';
const deployments = join(folder, 'deployments.json');
const hosts = ['127.0.0.1', 'localhost', 'kq.example.org'];
const generous = { name: 'zj', extraTags: { push: [2] } };
writeFileSync(
  deployments,
  JSON.stringify([{ name: 'national', hosts, publicUrl: PUBLIC }, generous]),
);

const { site, root, area, admin, doctor, newModel, newCase, exam } = await startProgramme({
  deployments,
});
const STARTS = {
  aliyun: standIns.startAliyun,
  tencent: standIns.startTencent,
  webhook: standIns.startWebhook,
};
const services = {};
for (const [name, start] of Object.entries(STARTS)) {
  services[name] = await start(identity);
}

// Node reads extra authorities only as it starts.
const { createSecureContext } = tls;
const trust = vi.spyOn(tls, 'createSecureContext');
afterAll(async () => {
  trust.mockRestore();
  await Promise.all(Object.values(services).map((service) => service.stop()));
  removeFolder(folder);
});

const set = (settings) => Object.entries(settings).forEach((pair) => vi.stubEnv(...pair));

beforeEach(async () => {
  vi.unstubAllEnvs();
  trust.mockImplementation((given) => createSecureContext({ ...given, ca: identity.cert }));
  Object.values(services).forEach((service) => service.reset());
  await site.query('delete from message');
});

const [RAIN, SNOW] = ['12896000001', '12896000002'];
const PRIVATE = /12896|张小雨|李小雪|%E5%BC%A0/;
const PAIR = [
  ['张小雨', RAIN],
  ['李小雪', SNOW],
];
const { model } = await schoolOf(root, PAIR);
const words = { title: '通知', body: '{儿童}家长您好，{日期}检查。' };
const APPROVED = { name: '已审核', ...words, smsTemplate: 'T100', smsVariables: 'name，day' };
const template = await root.post(TEMPLATES, APPROVED);

const draft = { audience: 'model', modelId: model.id, templateId: template.id };
const send = (values = {}) => root.post(MESSAGES, { ...draft, ...words, ...values });
const errorsOf = async (path, body, api = root) =>
  (await api.call('POST', path, { body })).data?.errors;
const rowsOf = ({ id }) => root.rows(DELIVERIES, { messageId: id });
const outcomes = async (sent) => (await rowsOf(sent)).map(({ outcome }) => outcome);
const statusOf = async ({ id }) => (await root.get(`${MESSAGES}/${id}`)).status;
const phonesOf = ({ taken }) => taken.map(({ phone }) => phone).toSorted();
const takenFor = ({ taken }, phone) => taken.find((sms) => sms.phone === phone);

/** So many minutes pass, and the jobs run. */
async function after(minutes) {
  const earlier = ['tried_at', 'next_at', 'check_at', 'queued_at'].map(
    (name) => `${name} = ${name} - interval '${minutes} minutes'`,
  );
  await site.query(`update delivery set ${earlier.join()}`);
  for (const sms of Object.values(services).flatMap(({ taken }) => taken)) {
    sms.at = new Date(sms.at - minutes * 60_000);
  }
  await site.runJob('readReceipts');
  await site.runJob('callWebhook');
}

/** One attempt, at which the service takes Rain's text and loses Snow's, and answers neither. */
async function timeOut(name) {
  const setting = `ORAL_HEALTH_${name === 'webhook' ? 'WEBHOOK' : 'SMS'}_TIMEOUT`;
  services[name].mood = (phone) => (phone === RAIN ? 'hangs' : 'loses');
  vi.stubEnv(setting, '2');
  await after(0);
  vi.stubEnv(setting, '');
  services[name].mood = 'fine';
}

describe.each(Object.keys(services))('%s over HTTPS', (name) => {
  const service = services[name];
  beforeEach(() => set(service.settings));

  test('a refusal fails one delivery, which can be sent again while another waits', async () => {
    service.mood = (phone) => (phone === RAIN ? 'refuses' : 'throttles');
    const sent = await send();
    await after(0);
    const [refused, throttled] = await rowsOf(sent);
    expect(refused).toMatchObject({ outcome: 'failed', answer: 'refused', attempts: 1 });
    expect(throttled).toMatchObject({ outcome: 'retrying', answer: 'busy', attempts: 0 });
    expect(refused.detail + throttled.detail).not.toMatch(PRIVATE);

    await root.post(`${DELIVERIES}/${refused.id}/resend`);
    expect((await root.call('POST', `${DELIVERIES}/${throttled.id}/resend`)).code).toBe(409);
    expect((await rowsOf(sent))[1]).toEqual(throttled);
    service.mood = 'throttles';
    await after(0);
    expect(service.calls, 'nothing goes while the channel rests').toHaveLength(2);
    for (let round = 0; round < 6; round++) {
      await after(2);
    }
    expect((await rowsOf(sent)).map(({ attempts }) => attempts)).toEqual([0, 0]);
    service.mood = 'fine';
    await after(2);
    await after(200);
    expect([phonesOf(service), await statusOf(sent)]).toEqual([[RAIN, SNOW], 'finished']);
  });

  test('after a timeout nobody gets it twice', async () => {
    const sent = await send();
    await timeOut(name);
    expect(await rowsOf(sent)).toMatchObject([{ detail: 'ETIMEDOUT' }, { answer: 'silent' }]);
    expect((await root.call('POST', `${MESSAGES}/${sent.id}/resend`)).code).toBe(409);
    await after(3);
    service.deaf = true;
    await after(30);
    // An SMS waits while it is too early to tell, or the service cannot be asked.
    expect(phonesOf(service)).toEqual(name === 'webhook' ? [RAIN, SNOW] : [RAIN]);
    service.deaf = false;
    takenFor(service, RAIN).report = 'arrived';
    await after(40);
    // Tencent has no record of a text on its way, so one with no receipt may yet arrive.
    expect([phonesOf(service), await outcomes(sent)]).toEqual(
      {
        aliyun: [
          [RAIN, SNOW],
          ['delivered', 'accepted'],
        ],
        tencent: [[RAIN], ['delivered', 'unconfirmed']],
        webhook: [
          [RAIN, SNOW],
          ['accepted', 'accepted'],
        ],
      }[name],
    );
    expect(await statusOf(sent)).toBe('finished');
  });

  test('an untrusted certificate gets nothing, and is known to have got nothing', async () => {
    // Another port, since a connection that is kept open would not be checked again.
    const stranger = await STARTS[name](identity);
    onTestFinished(stranger.stop);
    set(stranger.settings);
    trust.mockImplementation(createSecureContext);
    const sent = await send();
    await after(0);
    const [row] = await rowsOf(sent);
    expect(row).toMatchObject({ outcome: 'retrying', answer: 'unreachable', inDoubt: false });
    expect(stranger.calls).toEqual([]);
  });

  test('a test send and a code go at once, and a refusal is named', async () => {
    const tryOut = () =>
      root.call('POST', `${TEMPLATES}/${template.id}/test`, { body: { phone: RAIN } });
    expect((await tryOut()).data.sent).toMatch(/^王小明家长您好/);
    expect(canSendCodes()).toBe(name === 'webhook');
    set(name === 'webhook' ? {} : { ORAL_HEALTH_SMS_CODE_TEMPLATE: 'T200' });
    await sendCode(SNOW, '123456');
    expect(service.taken[1]).toMatchObject(
      {
        aliyun: { template: 'T200', variables: { code: '123456' } },
        tencent: { template: 'T200', variables: ['123456'] },
        webhook: { body: expect.stringContaining('123456') },
      }[name],
    );
    service.mood = 'refuses';
    expect((await tryOut()).message).toMatch(/拒收.*(ILLEGAL|Blacklist|422)/);
    await expect(sendCode(SNOW, '123456')).rejects.toThrow('could not be sent');
    expect(JSON.stringify(await site.query('select * from audit'))).not.toContain(RAIN);
  });
});

describe.each(['aliyun', 'tencent'])('%s', (name) => {
  const service = services[name];
  beforeEach(() => set(service.settings));
  const push = (body, secret = standIns.RECEIPT_SECRET) =>
    fetch(`${site.url}/api/msg/receipt/${secret}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });

  test('the approved template goes with its variables, and pushed receipts count once', async () => {
    const sent = await send();
    await after(0);
    const [rain, snow] = [takenFor(service, RAIN), takenFor(service, SNOW)];
    expect(rain).toMatchObject({
      sign: '示例口腔',
      template: 'T100',
      variables: name === 'aliyun' ? { name: '张小雨', day: '2025-10-01' } : ['张小雨', '10月1日'],
    });
    const receipts = [service.receiptOf(rain, true), service.receiptOf(snow, false)];
    expect((await push(receipts, 'x'.repeat(32))).status).toBe(403);
    expect((await push({ receipts })).status).toBe(400);
    expect(await outcomes(sent)).toEqual(['accepted', 'accepted']);
    expect(await (await push(receipts)).json()).toMatchObject(
      name === 'aliyun' ? { code: 0 } : { result: 0 },
    );
    expect(await rowsOf(sent)).toMatchObject([
      { outcome: 'delivered' },
      { outcome: 'undelivered', detail: 'MOBILE_NOT_ON_SERVICE' },
    ]);
    await root.post(`${MESSAGES}/${sent.id}/resend`);
    await after(0);
    await push([service.receiptOf(rain, false), receipts[1]]);
    expect(await outcomes(sent)).toEqual(['delivered', 'accepted']);
    expect(phonesOf(service)).toEqual([RAIN, SNOW, SNOW]);
  });

  test('a site that cannot be called asks for its receipts, for three days', async () => {
    const sent = await send();
    await after(0);
    const others = Array.from({ length: 50 }, () => ({ phone: RAIN, at: new Date() }));
    takenFor(service, RAIN).report = 'lost';
    service.taken.unshift(...others);
    await after(3);
    expect(await outcomes(sent)).toEqual(['undelivered', 'accepted']);
    await after(3 * 24 * 60);
    expect((await rowsOf(sent))[1]).toMatchObject({ outcome: 'accepted', checkAt: null });
  });

  test("one phone's limit holds up no other, and an empty account stops them all", async () => {
    service.mood = (phone) => (phone === RAIN ? 'limits' : 'fine');
    const [first, second] = [await send(), await send()];
    await after(0);
    expect(await rowsOf(second)).toMatchObject([
      { answer: 'limited', attempts: 0 },
      { outcome: 'accepted' },
    ]);
    await Promise.all([first, second].map(({ id }) => root.post(`${MESSAGES}/${id}/cancel`)));
    service.reset();
    service.mood = 'broke';
    const [{ id: modelId }] = await root.rows(MODELS, { order: '+id' });
    const sent = await send({ modelId });
    await after(0);
    const failed = await root.rows(DELIVERIES, { messageId: sent.id, answer: 'blocked' });
    expect([service.calls.length, failed.length > 10]).toEqual([10, true]);
    expect(await statusOf(sent)).toBe('finished');
  });

  test('what an SMS cannot carry is told before saving, and never sent', async () => {
    const long = name === 'aliyun' ? '阿'.repeat(36) : '阿依古丽买买提';
    const { model: mixed } = await schoolOf(root, [
      [long.slice(1), RAIN],
      [long, SNOW],
      ['座机', '0571-88880000'],
      ['拒绝', '12896000003', { consent: 'refused', consentDate: '2025-09-20' }],
    ]);
    const { unfit } = await root.post(`${MESSAGES}/reach`, { ...draft, modelId: mixed.id });
    expect(unfit.map(({ reason: [zh], count }) => `${count} ${zh}`)).toEqual([
      expect.stringMatching(`^1 {儿童} 超过.*${long.length - 1}个字`),
      '1 不是手机号',
      '1 家长不同意或已撤回同意',
    ]);
    const sent = await send({ modelId: mixed.id });
    await after(0);
    expect(await outcomes(sent)).toEqual(['accepted', 'failed', 'failed', 'declined']);
    expect(service.calls).toHaveLength(1);

    const [, tooLong] = await root.rows(CASES, { modelId: mixed.id, order: '+id' });
    await root.change(CASES, tooLong.id, { name: long.slice(0, -1) });
    await root.post(`${MESSAGES}/${sent.id}/resend`);
    await after(0);
    expect(Object.values(takenFor(service, SNOW).variables)[0]).toBe(long.slice(0, -1));
  });

  test('the built server loads the SDK, and logs no phone, name or secret', async () => {
    const location = await newLocation();
    const env = { NODE_EXTRA_CA_CERTS: join(folder, 'cert.pem') };
    const server = await serve([...location.flags, '--log-level', 'debug'], { env });
    onTestFinished(() => server.stop().then(location.remove));
    const api = await Client.signIn(server.url, PHONES.superAdmin);
    const { id: modelId } = (await schoolOf(api, PAIR)).model;
    const { id: templateId } = await api.post(TEMPLATES, APPROVED);
    service.mood = (phone) => (phone === RAIN ? 'fine' : 'throttles');
    const { id } = await api.post(MESSAGES, { ...draft, ...words, modelId, templateId });
    const rows = () => api.rows(DELIVERIES, { messageId: id });
    await expect
      .poll(rows, { timeout: 60_000, interval: 200 })
      .toMatchObject([{ outcome: 'accepted' }, { answer: 'busy' }]);
    await fetch(`${server.url}/api/msg/receipt/${standIns.RECEIPT_SECRET}`, { method: 'POST' });
    await server.stop();
    expect(server.output()).toContain('/api/msg/receipt/:secret');
    expect(server.output()).not.toMatch(new RegExp(`${PRIVATE.source}|r{32}`));
  });
});

test('both services work over plain HTTP too, and a wrong key stops a message', async () => {
  for (const start of [standIns.startAliyun, standIns.startTencent]) {
    const service = await start();
    onTestFinished(service.stop);
    set({ ...service.settings, ORAL_HEALTH_SMS_KEY_SECRET: 'another' });
    const sent = await send();
    await after(0);
    expect((await rowsOf(sent))[0]).toMatchObject({ outcome: 'failed', answer: 'blocked' });
    set(service.settings);
    await root.post(`${MESSAGES}/${sent.id}/resend`);
    await after(0);
    expect(phonesOf(service)).toEqual([RAIN, SNOW]);
  }
});

test('only approved words go by SMS, and other words by the webhook beside it', async () => {
  set(services.tencent.settings);
  const own = { ...draft, ...words, body: '自己写的' };
  expect(await errorsOf(MESSAGES, own)).toEqual({ body: expect.stringContaining('原文') });
  expect(await errorsOf(MESSAGES, { ...own, templateId: null })).toHaveProperty('templateId');
  for (const [change, field] of [
    [{ body: '{儿童}{链接}' }, 'body'],
    [{ body: '{儿童}{员工}' }, 'body'],
    [{ smsVariables: 'name' }, 'smsVariables'],
    [{ smsVariables: 'name,name' }, 'smsVariables'],
  ]) {
    const values = { ...APPROVED, name: '错的', ...change };
    expect(await errorsOf(TEMPLATES, values)).toHaveProperty(field);
  }
  const wide = { ...words, body: '{医院}通知' };
  const { id: templateId } = await root.post(TEMPLATES, { name: '宽', ...wide, smsTemplate: '1' });
  expect(await errorsOf(MESSAGES, { ...draft, ...wide, templateId })).toEqual({
    templateId: expect.stringContaining('{医院} 超过腾讯云每个变量6个字'),
  });
  set(services.webhook.settings);
  await send({ ...own, templateId: null });
  await send();
  await after(0);
  expect([services.webhook.taken.length, services.tencent.taken.length]).toEqual([2, 2]);
});

describe('by the webhook', () => {
  const { webhook } = services;
  beforeEach(() => set(webhook.settings));
  const linksSent = () => webhook.calls.map(({ values }) => values.link);
  const clock = (hours) => formatTime(new Date(Date.now() + hours * 3_600_000).toISOString());

  test('Retry-After may be a date, and is honoured for three days', async () => {
    onTestFinished(() => delete webhook.wait);
    Object.assign(webhook, { mood: 'throttles', wait: new Date(Date.now() + 7.2e6).toUTCString() });
    const sent = await send();
    await after(0);
    await after(110);
    expect(webhook.calls).toHaveLength(2);
    await after(11);
    expect(await rowsOf(sent)).toMatchObject([{ attempts: 0 }, { attempts: 0 }]);
    expect(webhook.calls[3].template).toEqual({ name: '已审核', smsTemplate: 'T100', ...words });
    await after(3 * 24 * 60);
    expect(await rowsOf(sent)).toMatchObject([{ attempts: 1 }, { attempts: 1 }]);
  });

  test('a retry leaves out a case that was deleted meanwhile', async () => {
    webhook.mood = 'throttles';
    const sent = await send({ modelId: (await schoolOf(root, PAIR)).model.id });
    await after(0);
    await root.delete(`${CASES}/${(await rowsOf(sent))[0].caseId}`);
    webhook.reset();
    await after(121);
    expect([phonesOf(webhook), await outcomes(sent)]).toEqual([[SNOW], ['noCase', 'accepted']]);
  });

  test('nothing goes at night but a code, and the morning knows what changed', async () => {
    webhook.mood = 'throttles';
    const retried = await send();
    await after(0);
    webhook.reset();
    const morning = clock(2);
    vi.stubEnv('ORAL_HEALTH_QUIET_HOURS', `${clock(-2).slice(11)}-${morning.slice(11)}`);
    expect(formatTime((await root.post(`${MESSAGES}/reach`, draft)).waitsUntil)).toBe(morning);
    const { model: other } = await schoolOf(root, PAIR);
    const fresh = await send({ modelId: other.id });
    await after(5);
    await sendCode(RAIN, '123456');
    expect(webhook.calls.splice(0)).toMatchObject([{ messageId: 0 }]);
    const waiting = [...(await rowsOf(retried)), ...(await rowsOf(fresh))];
    expect(waiting.map(({ nextAt }) => formatTime(nextAt))).toEqual(Array(4).fill(morning));

    await root.change(CASES, waiting[2].caseId, { consent: 'refused', consentDate: '2025-09-20' });
    vi.stubEnv('ORAL_HEALTH_QUIET_HOURS', 'off');
    await after(121);
    expect(webhook.calls).toHaveLength(4);
    expect(webhook.calls.filter(({ values }) => values.declined)).toMatchObject([
      { messageId: fresh.id, phone: RAIN, body: expect.stringContaining('不会再为孩子安排') },
    ]);
  });

  test('each audience takes its own children, with a link that opens their page', async () => {
    const round = await newModel({ endDate: addDays(today(), 9) });
    const [unasked, late, sound, decayed, rejected] = [
      await newCase(round),
      await newCase(round),
      await newCase(round, exam({ teeth: molars({ code: '0' }) })),
      await newCase(round, exam({ teeth: molars({ code: '1' }) })),
      await newCase(round, exam({ teeth: molars({ code: '1' }) })),
    ];
    await admin.post(`${CASES}/${rejected.id}/review`, { verify: 2, rejectReason: '有误' });
    const write = (audience) =>
      root.post(MESSAGES, { audience, modelId: round.id, title: '甲', body: '{儿童} {链接}' });
    const [consent, result, referral] = [
      await write('consent'),
      await write('result'),
      await write('referral'),
    ];
    await root.change(CASES, late.id, { consent: 'given', consentDate: '2020-09-20' });
    await after(0);
    expect(await outcomes(consent)).toEqual(['accepted', 'needless']);
    const sentTo = ({ id }) => webhook.calls.filter(({ messageId }) => messageId === id);
    const namesIn = (sent) => new Set(sentTo(sent).map(({ values }) => values.child));
    expect([consent, result, referral].map(namesIn)).toEqual(
      [[unasked], [sound, decayed], [decayed]].map((some) => new Set(some.map(({ name }) => name))),
    );
    const { grade, className } = unasked;
    const { parentToken } = await root.post(`${MODELS}/${round.id}/classLink`, {
      grade,
      className,
    });
    const token = await root.post(`${CASES}/${decayed.id}/link`);
    expect([...sentTo(consent), ...sentTo(referral)].map(({ body }) => body)).toEqual([
      `${unasked.name} ${PUBLIC}/xtskqyy/consent/${parentToken}`,
      `${decayed.name} ${PUBLIC}/xtskqyy/diagnose/detail/${token}`,
    ]);
    const stored = JSON.stringify(await site.query('select * from delivery'));
    expect(linksSent().filter((link) => stored.includes(link.slice(-32)))).toEqual([]);
    const province = await site.signIn(PHONES.superAdmin, { host: 'zj.localhost' });
    const linked = { audience: 'result', modelId: round.id, title: '甲', body: '{链接}' };
    expect((await errorsOf(MESSAGES, linked, province)).body).toContain('公网地址');
  });

  async function visitIn(days) {
    const [startDate, endDate] = [addDays(today(), days), addDays(today(), 30)];
    const round = await newModel({ startDate, endDate, remindDays: 3 });
    await newCase(round, { consent: 'refused', consentDate: '2020-09-20' });
    return { round, unasked: await newCase(round) };
  }

  test('a model reminds once, in its days before the visit', async () => {
    const [, , { round, unasked }] = [await visitIn(9), await visitIn(0), await visitIn(2)];
    await site.runJob('remindGuardians');
    await after(0);
    expect(webhook.calls).toMatchObject([{ phone: unasked.guardianPhone }]);
    expect(linksSent()[0]).toContain(`${PUBLIC}/xtskqyy/consent/`);
    await root.delete(`${MESSAGES}/${webhook.calls[0].messageId}`);
    await admin.change(MODELS, round.id, { remindDays: 5 });
    await site.runJob('remindGuardians');
    expect(await root.rows(MESSAGES)).toEqual([]);
  });

  test('a reminder takes the marked template, is held by a restore, and tells of failing', async () => {
    vi.unstubAllEnvs();
    set(services.aliyun.settings);
    await visitIn(2);
    await site.runJob('remindGuardians');
    await after(0);
    expect(await admin.rows('/api/msg/notice', { title: '提醒未能发出' })).toHaveLength(1);
    await root.change(TEMPLATES, template.id, { reminds: true });
    const { unasked } = await visitIn(2);
    const system = { behaviours, principal: systemPrincipal('系统') };
    await site.db.transaction((db) => messagesServer.afterRestore({ ...system, db }));
    await site.runJob('remindGuardians');
    await after(0);
    expect(services.aliyun.taken).toEqual([]);
    const [held] = await root.rows(MESSAGES, { status: 'held' });
    await root.post(`${MESSAGES}/${held.id}/release`);
    await after(0);
    expect(services.aliyun.taken).toMatchObject([{ variables: { name: unasked.name } }]);
  });
});

test("an area admin writes to the region's staff, and to nobody else", async () => {
  const toAll = { audience: 'role', roles: [1, 3, 4], title: '区域通知', body: '{员工}' };
  const sent = await area.post(MESSAGES, toAll);
  const inRegion = [
    ...(await area.rows('/api/sys/doctor', { enabled: true })),
    ...(await area.rows('/api/sys/admin', { enabled: true, role: 3 })),
  ];
  const written = await area.rows(DELIVERIES, { messageId: sent.id });
  expect(new Set(written.map(({ accountId }) => accountId))).toEqual(
    new Set(inRegion.map(({ id }) => id)),
  );
  expect(await doctor.rows('/api/msg/notice', { title: toAll.title })).toHaveLength(1);
  const [ningbo] = await root.rows('/api/sys/hospital', { regionCode: '330200' });
  const elsewhere = { ...toAll, audience: 'hospital', hospitalId: ningbo.id };
  expect(await errorsOf(MESSAGES, elsewhere, area)).toHaveProperty('hospitalId');

  const toGuardians = { audience: 'model', modelId: model.id };
  const theirs = await send();
  const { hospitalId } = await admin.get('/api/sys/user/info');
  const internal = await root.post(MESSAGES, toAll);
  await site.query(
    `update message set owner_id = ${hospitalId} where id in (${theirs.id}, ${internal.id})`,
  );
  for (const [method, path, body, code] of [
    ['POST', MESSAGES, { ...toGuardians, ...words }, 403],
    ['POST', `${MESSAGES}/reach`, toGuardians, 403],
    ['POST', `${MESSAGES}/${theirs.id}/cancel`, {}, 404],
    ['DELETE', `${MESSAGES}/${internal.id}`, undefined, 404],
    ['GET', `${TEMPLATES}/list`, undefined, 403],
    ['POST', `${TEMPLATES}/${template.id}/test`, { phone: RAIN }, 403],
  ]) {
    expect((await area.call(method, path, { body })).code, path).toBe(code);
  }
  expect(await area.rows(DELIVERIES, { messageId: theirs.id })).toEqual([]);
  expect(await area.rows(MESSAGES)).toMatchObject([{ id: sent.id }]);

  // A site that grants them `push` gives them all of it.
  const trusted = await site.signIn(PHONES.areaAdmin, { host: 'zj.localhost' });
  const { id: modelId } = await newModel();
  await newCase({ id: modelId });
  const own = await trusted.post(MESSAGES, { ...toGuardians, modelId, ...words });
  expect(await trusted.rows(DELIVERIES, { messageId: own.id })).toHaveLength(1);
  expect(await trusted.rows(MESSAGES)).toHaveLength(4);
});
