import { createHmac } from 'node:crypto';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../../src/engine/server/database/connection';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { callGuardians } from '../../../../src/features/messages/server/sending';
import { webhookFrom } from '../../../../src/features/messages/server/webhook';
import { Client, PHONES } from '../../../support/client';
import { serve } from '../../../support/command';
import { CASES } from '../../../support/programme';
import { DELIVERIES, MESSAGES, schoolOf } from '../../../support/push';
import { newLocation, onPostgres, startSite } from '../../../support/site';
import { startSmsGateway } from '../../../support/smsGateway';

const gateway = await startSmsGateway();
const settings = {
  ORAL_HEALTH_WEBHOOK_URL: gateway.url,
  ORAL_HEALTH_WEBHOOK_SECRET: gateway.secret,
};
Object.entries(settings).forEach(([name, value]) => vi.stubEnv(name, value));
const site = await startSite();
afterAll(() => gateway.stop());

const root = await site.signIn(PHONES.superAdmin);
const PHONE = '12895000001';
const { model } = await schoolOf(root, [['张小雨', PHONE]]);

const status = (code, headers) => (response) => response.writeHead(code, headers).end();
const send = (modelId = model.id) =>
  root.post(MESSAGES, { audience: 'model', modelId, title: '通知', body: '{儿童}家长您好' });
const deliveryOf = async ({ id }) => (await root.rows(DELIVERIES, { messageId: id }))[0];
const statusOf = async ({ id }) => (await root.get(`${MESSAGES}/${id}`)).status;
const tallyOf = async ({ id }) => (await root.get(`${MESSAGES}/tallies`, { ids: id }))[0].outcomes;
const casesOf = ({ id }) => root.rows(CASES, { modelId: id, order: '+id' });
const setPhone = ({ id }, guardianPhone) => root.change(CASES, id, { guardianPhone });
const timePasses = () => site.query('update delivery set next_at = now() where next_at > now()');

/** The job as another server would run it, perhaps with other settings. */
const elsewhere = (changes = {}) =>
  callGuardians(
    {
      db: site.db,
      behaviours: {},
      principal: systemPrincipal('系统'),
    },
    { webhook: { ...webhookFrom(settings), ...changes } },
  );

/** One attempt for each answer, without the waits between them. */
async function attempts(...answers) {
  for (const answer of answers) {
    gateway.answer = answer;
    await timePasses();
    await site.runJob('callWebhook');
  }
}

beforeEach(async () => {
  await site.query('delete from message');
  gateway.calls.length = 0;
});

test('a delivery is signed over its time and body, and is made once', async () => {
  const sent = await send();
  expect(sent.status).toBe('sending');
  await attempts(status(204), status(204));
  const [{ headers, raw, id }] = gateway.calls;
  expect(gateway.calls).toHaveLength(1);
  expect(JSON.parse(raw)).toEqual({
    id: headers['x-delivery-id'],
    messageId: sent.id,
    phone: PHONE,
    title: '通知',
    body: '张小雨家长您好',
    template: { name: null, smsTemplate: null, title: '通知', body: '{儿童}家长您好' },
    values: {
      child: '张小雨',
      school: model.names.schoolId,
      hospital: model.names.hospitalId,
      date: '2025-10-01',
    },
  });
  const mac = createHmac('sha256', gateway.secret).update(`${headers['x-timestamp']}.${raw}`);
  expect(headers['x-signature']).toBe(`sha256=${mac.digest('hex')}`);
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'accepted', key: id, nextAt: null });
  expect(await statusOf(sent)).toBe('finished');
});

test('a failing gateway is tried five times, ever later, with the same bytes', async () => {
  const sent = await send();
  const waits = [];
  for (let attempt = 1; attempt < 5; attempt++) {
    await attempts(status(attempt === 2 ? 429 : 500));
    await site.runJob('callWebhook');
    const row = await deliveryOf(sent);
    expect(row).toMatchObject({ outcome: 'retrying', attempts: attempt, answer: 'error' });
    waits.push((Date.parse(row.nextAt) - Date.parse(row.triedAt)) / 60_000);
  }
  expect([waits, await statusOf(sent)]).toEqual([[1, 5, 30, 120], 'sending']);
  await attempts(status(500), status(200));
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'failed', detail: 'HTTP 500' });
  expect(gateway.calls.map(({ raw }) => raw)).toEqual(Array(5).fill(gateway.calls[0].raw));
  expect(await statusOf(sent)).toBe('finished');
});

test('a hanging gateway holds up no call, and its silence is never called a failure', async () => {
  const sent = await send();
  let duringTheCall: Promise<unknown> | undefined;
  gateway.answer = () => (duringTheCall = deliveryOf(sent));
  await elsewhere({ timeoutMs: 1500 });
  expect(await duringTheCall).toMatchObject({ outcome: 'retrying', attempts: 1 });
  expect(await deliveryOf(sent)).toMatchObject({ answer: 'silent', detail: 'ETIMEDOUT' });
  await attempts(...Array(4).fill(status(503)));
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'unconfirmed', attempts: 5 });
});

test.each([
  ['cuts the connection', (response) => response.destroy(), 'silent'],
  ['speaks no HTTP', ({ socket }) => socket.end('OK\n'), 'silent'],
  ['switches protocols', status(101, { Connection: 'upgrade', Upgrade: 'x' }), 'silent'],
  ['gives no final status', status(101), 'silent'],
  ['is behind a proxy that gives up', status(504), 'silent'],
  ['redirects', status(307, { Location: '/elsewhere' }), 'redirected'],
])('a gateway that %s is tried again at the same address', async (_, answer, noted) => {
  const sent = await send();
  await attempts(answer);
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'retrying', answer: noted });
  await attempts(status(200));
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'accepted', attempts: 2 });
  expect(gateway.calls.map(({ path }) => path)).toEqual(['/sms', '/sms']);
});

test('of two answers to one call, the second is taken for nothing', async () => {
  const twice =
    (...codes) =>
    ({ socket }) =>
      socket.write(codes.map((code) => `HTTP/1.1 ${code} X\r\nContent-Length: 0\r\n\r\n`).join(''));
  const sent = await send();
  await attempts(twice(500, 200), status(500));
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'retrying', attempts: 2 });
  await attempts(twice(200, 500), status(500));
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'accepted', attempts: 3 });
});

test('a refusal is final, and its reason is kept without the phone or the name', async () => {
  const sent = await send();
  const message = `张小雨 号码 ${PHONE} 已退订\0`;
  await attempts(
    (response) => response.writeHead(422).end(JSON.stringify({ message })),
    status(200),
  );
  expect(await deliveryOf(sent)).toMatchObject({
    outcome: 'failed',
    attempts: 1,
    detail: 'HTTP 422 *** 号码 *** 已退订',
  });
});

test('a scheduled message goes to the phones that the cases have by then', async () => {
  const roster = ['改号', '删号', '补号', '删除'].map((name) => [
    name,
    name === '补号' ? null : PHONE,
  ]);
  const { school, model: first, addModel } = await schoolOf(root, [...roster, ['两次', PHONE]]);
  const later = await addModel([['两次', null]], { modelTypeId: 2, startDate: '2025-11-03' });
  const sent = await root.post(MESSAGES, {
    audience: 'school',
    schoolId: school.id,
    year: first.year,
    title: '通知',
    body: '{儿童}',
    sendAt: new Date(Date.now() + 3_600_000).toISOString(),
  });
  const [changed, cleared, filled, deleted] = await casesOf(first);
  await setPhone(changed, '12895000002');
  await setPhone(cleared, null);
  await setPhone(filled, '12895000003');
  await setPhone((await casesOf(later))[0], '12895000004');
  await root.delete(`${CASES}/${deleted.id}`);
  await site.query('update message set send_at = now()');
  await site.runJob('beginMessages');
  await attempts(status(200));
  expect(gateway.calls.map(({ phone, body }) => `${phone} ${body}`).sort()).toEqual([
    '12895000002 改号',
    '12895000003 补号',
    '12895000004 两次',
  ]);
  expect(await tallyOf(sent)).toEqual({ accepted: 3, noPhone: 1, noCase: 1 });
});

test('sending again takes those who surely got nothing, once, and nobody else', async () => {
  const answers = { 收到: 200, 错号: 422, 存疑: 504 };
  const { model: round } = await schoolOf(root, [
    ...Object.keys(answers).map((name) => [name, PHONE]),
    ['无号', null],
  ]);
  const sent = await send(round.id);
  const resend = () => root.call('POST', `${MESSAGES}/${sent.id}/resend`, { body: {} });
  expect((await resend()).message).toContain('没有可以补发');
  await attempts((response, { body }) => status(answers[body.slice(0, 2)])(response), status(422));
  expect(await tallyOf(sent)).toEqual({ accepted: 1, failed: 1, unconfirmed: 1, noPhone: 1 });
  const usedIds = gateway.calls.splice(0).map(({ id }) => id);

  await setPhone((await casesOf(round))[1], '12895000002');
  const twice = await Promise.all([resend(), resend()]);
  expect(twice.map(({ code }) => code).sort()).toEqual([200, 409]);
  await attempts(status(200));
  expect(gateway.calls).toMatchObject([{ phone: '12895000002', body: '错号家长您好' }]);
  expect(usedIds).not.toContain(gateway.calls[0].id);
  expect(await tallyOf(sent)).toEqual({ accepted: 2, unconfirmed: 1, noPhone: 1 });
  expect((await resend()).message).toContain('没有可以补发');
  expect(await statusOf(sent)).toBe('finished');
});

test('an endless answer is cut off', async () => {
  const sent = await send();
  await attempts((response) => {
    const more = () => response.write('x'.repeat(65_536), (error) => error || setImmediate(more));
    response.writeHead(400);
    more();
  });
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'failed', detail: 'HTTP 400' });
});

test('a gateway that is down has surely sent nothing', async () => {
  const down = await startSmsGateway();
  await down.stop();
  const sent = await send();
  for (let attempt = 0; attempt < 5; attempt++) {
    await timePasses();
    await elsewhere({ url: new URL(down.url) });
  }
  expect(await deliveryOf(sent)).toMatchObject({ outcome: 'failed', answer: 'unreachable' });
});

test('an attempt whose server vanished is repeated under the same id, or left unconfirmed', async () => {
  const [early, last] = [await send(), await send()];
  await site.query(`update delivery set attempts = 4 where message_id = ${last.id}`);
  const held = [];
  gateway.answer = (response) => held.push(response);
  const stalled = elsewhere({ timeoutMs: 60_000 });
  await vi.waitFor(() => expect(held).toHaveLength(2), 20_000);
  await attempts(status(200));
  held.forEach(status(400));
  await stalled;
  const repeated = await deliveryOf(early);
  expect(repeated).toMatchObject({ outcome: 'accepted', attempts: 2 });
  expect(gateway.calls.filter(({ id }) => id === repeated.key)).toHaveLength(2);
  expect(await deliveryOf(last)).toMatchObject({ outcome: 'unconfirmed', attempts: 5 });
});

test('servers working at once make each delivery once', async () => {
  const [{ id: modelId }] = await root.rows('/api/fad/model', { order: '+id' });
  const reach = await root.post(`${MESSAGES}/reach`, { audience: 'model', modelId });
  expect(reach.hasChannel).toBe(true);
  const sent = await send(modelId);
  gateway.answer = status(200);
  await Promise.all([elsewhere(), elsewhere(), site.runJob('callWebhook')]);
  expect(gateway.calls).toHaveLength(reach.recipients);
  expect(await root.get(`${MESSAGES}/tallies`, { ids: sent.id })).toEqual([
    { id: sent.id, outcomes: { accepted: reach.recipients, noPhone: reach.withoutPhone } },
  ]);
});

test.runIf(onPostgres)('a server killed during a call takes it up at its next start', async () => {
  const location = await newLocation();
  const [killed, database] = [await serve(location.flags), await connect(location.options)];
  const servers = [killed];
  onTestFinished(async () => {
    await Promise.all([...servers.map((server) => server.stop()), database.close()]);
    await location.remove();
  });
  const api = await Client.signIn(killed.url, PHONES.superAdmin);
  const { id: modelId } = (await schoolOf(api, [['张小雨', PHONE]])).model;
  gateway.answer = () => {};
  const sent = await api.post(MESSAGES, {
    audience: 'model',
    modelId,
    title: '甲',
    body: '{儿童}',
  });
  await vi.waitFor(() => expect(gateway.calls).toHaveLength(1), 30_000);
  await killed.stop('SIGKILL');

  // A minute passes, which ends both the job's lease and the wait before a retry.
  await database.db.execute('update job set lease_until = now() where lease is not null');
  await database.db.execute('update delivery set next_at = now() where next_at > now()');
  gateway.answer = status(200);
  servers.push(await serve(location.flags));
  const again = Object.assign(api, { url: servers[1].url });
  await vi.waitFor(
    async () =>
      expect(await again.rows(DELIVERIES, { messageId: sent.id })).toMatchObject([
        { outcome: 'accepted', attempts: 2 },
      ]),
    { timeout: 30_000, interval: 200 },
  );
  expect(gateway.calls.map(({ raw }) => raw)).toEqual(Array(2).fill(gateway.calls[0].raw));
  expect(servers.map((server) => server.output()).join()).not.toMatch(/12895|张小雨/);
});

test('the address and the secret are in no row and no answer, and no child is in the log', async () => {
  const sent = await send();
  await attempts(status(400));
  const stored = await site.query(
    'select t::text from delivery t union all select t::text from job t union all select t::text from setting t',
  );
  const told = await (await fetch(`${site.url}/deployments.json`)).text();
  expect(JSON.stringify(stored) + told).not.toMatch(new RegExp(`${gateway.secret}|/sms`));
  await root.delete(`${MESSAGES}/${sent.id}`);
  const logged = await site.query("select action, changes from audit where resource = 'delivery'");
  expect(logged.map(({ action }) => action)).toContain('delete');
  expect(JSON.stringify(logged)).not.toMatch(new RegExp(`${PHONE}|张小雨`));
});

test('there is no default address, and half a setting stops the start', () => {
  expect(webhookFrom({ ORAL_HEALTH_WEBHOOK_URL: '' })).toBeUndefined();
  for (const [name, value] of [
    ['ORAL_HEALTH_WEBHOOK_URL', ''],
    ['ORAL_HEALTH_WEBHOOK_URL', 'sms gateway'],
    ['ORAL_HEALTH_WEBHOOK_SECRET', 'short'],
    ['ORAL_HEALTH_WEBHOOK_TIMEOUT', '90'],
  ]) {
    expect(() => webhookFrom({ ...settings, [name]: value })).toThrow(name);
  }
});
