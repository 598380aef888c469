import { writeFileSync } from 'node:fs';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Rates } from '../../../src/engine/server/http/limits';
import { PASSWORD, PHONES } from '../../support/client';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { startSite } from '../../support/site';
import { headOf, lastAnswerIn, openWire } from '../../support/wire';

const SCHOOLS = '/api/sys/school';
const folder = scratchFolder();
writeFileSync(
  `${folder}/sites.json`,
  JSON.stringify([
    { name: 'zj', apiBase: 'http://api.localhost:81/v2', upload: 'hash' },
    { name: 'hn', upload: 'signed' },
  ]),
);
vi.stubEnv('COS_BUCKET_URL', 'http://bucket.localhost');
vi.stubEnv('COS_SECRET_ID', 'id');
vi.stubEnv('COS_SECRET_KEY', 'key');
const site = await startSite({
  deployments: `${folder}/sites.json`,
  trustProxy: '127.0.0.0/24, 10.1.0.0/16',
  accountRate: 20,
  addressRate: 30,
  signInRate: 3,
  requestTimeout: 5,
});
vi.unstubAllEnvs();
removeFolder(folder);

const stranger = await site.anonymous();
const from = (address, client = stranger) => client.with({ 'X-Forwarded-For': address });
const signIn = (client, phone, password = PASSWORD) =>
  client.call('POST', '/api/login/password', { body: { phone, password } });
const codesOf = async (count, call) =>
  (await Promise.all(Array.from({ length: count }, (_, index) => call(index))))
    .map(({ code }) => code)
    .sort((a, b) => a - b);
const times = (count, code) => Array(count).fill(code);

describe('the content policy', () => {
  async function policyAt(host) {
    const { headers } = await fetch(`${site.url}/deployments.json`, {
      headers: { 'X-Forwarded-Host': host },
    });
    const directives = headers.get('content-security-policy').split(';');
    return Object.fromEntries(directives.map((each) => each.split(/ (.*)/)));
  }

  test('lets a page reach its own API and bucket, and nothing else', async () => {
    expect(await policyAt('localhost')).toEqual({
      'default-src': "'none'",
      'script-src': expect.stringMatching(/^'self'( 'sha256-[\w+/=]+')*$/),
      'style-src': "'self' 'unsafe-inline'",
      'img-src': "'self' blob: data:",
      'media-src': "'self' blob:",
      'connect-src': "'self'",
      'manifest-src': "'self'",
      'base-uri': "'none'",
      'form-action': "'self'",
      'frame-ancestors': "'none'",
    });
    expect(await policyAt('zj.localhost')).toMatchObject({
      'img-src': "'self' http://api.localhost:81 blob: data:",
      'connect-src': "'self' http://api.localhost:81",
    });
    expect((await policyAt('hn.localhost'))['connect-src']).toBe("'self' http://bucket.localhost");
  });

  test.each(['/login', '/api/nothing', '/assets/gone.js', '/%E0%A4%A'])(
    'comes with %s too',
    async (path) => {
      const { headers } = await fetch(site.url + path);
      expect(Object.fromEntries(headers)).toMatchObject({
        'content-security-policy': expect.stringContaining("default-src 'none'"),
        'x-content-type-options': 'nosniff',
        'x-frame-options': 'DENY',
        'referrer-policy': 'no-referrer',
      });
    },
  );
});

describe('forwarded headers', () => {
  async function seenAs(server, headers) {
    const client = await server.anonymous();
    const { data: token } = await signIn(
      client.with({ Origin: '', ...headers }),
      PHONES.superAdmin,
    );
    const [{ ip }] = await server.query('select address as ip from login order by id desc limit 1');
    return [ip, (await client.with({ Authorization: token }).get('/user')).gov];
  }
  const forged = { 'X-Forwarded-For': '192.0.2.9', 'X-Forwarded-Host': 'business.localhost' };

  test('count as far as the trusted proxies vouch for them', async () => {
    expect(await seenAs(site, forged)).toEqual(['192.0.2.9', false]);
    const chain = { 'X-Forwarded-For': '192.0.2.9, 198.51.100.7, 10.1.2.3' };
    expect(await seenAs(site, chain)).toEqual(['198.51.100.7', true]);
    expect(await seenAs(site, { 'X-Forwarded-For': '<b>' })).toEqual(['127.0.0.1', true]);
  });

  describe.each([undefined, '10.1.0.0/16'])('with %s trusted', async (trustProxy) => {
    const other = await startSite({ trustProxy });

    test('are ignored from anyone else', async () => {
      expect(await seenAs(other, forged)).toEqual(['127.0.0.1', true]);
    });
  });
});

describe('rates', () => {
  beforeEach(() => site.query("delete from attempt where kind = 'signIn'"));

  test('hold one account to its limit over all its sessions, and spare its neighbours', async () => {
    const phones = [PHONES.doctor, PHONES.doctor, PHONES.supervisor];
    const [one, again, neighbour] = await Promise.all(phones.map((phone) => site.signIn(phone)));
    const codes = await codesOf(23, (index) => [one, again][index % 2].call('GET', '/user'));
    expect(codes).toEqual([...times(20, 200), ...times(3, 429)]);
    // With no envelope at all: the refusal comes before it would be opened.
    expect((await one.send('/user', { headers: one.headers })).message).toMatch(
      /^请求过于频繁（每分钟最多20次），请\d+秒后再试$/,
    );
    expect((await neighbour.call('GET', '/user')).code).toBe(200);
  });

  test('hold callers with no session to a limit for each address, or IPv6 network', async () => {
    const guess = (index) =>
      from(`2001:db8::${index + 1}`)
        .with({ Authorization: `guess${index}` })
        .call('GET', index % 2 ? '/user' : '/api/parent/report/none');
    expect(await codesOf(30, guess)).toEqual([...times(15, 401), ...times(15, 404)]);
    expect(await codesOf(2, guess)).toEqual([429, 429]);
    const headers = { 'X-Forwarded-For': '2001:db8::ffff' };
    expect((await fetch(`${site.url}/api/file/content/none`, { headers })).status).toBe(429);
    expect((await from('2001:db8:0:1::1').call('GET', '/user')).code).toBe(401);
    const admin = from('2001:db8::1', await site.signIn(PHONES.areaAdmin));
    expect((await admin.call('GET', '/user')).code).toBe(200);
  });

  test('are shared between servers, and start again after a minute', async () => {
    const [one, other] = [1, 2].map(() => new Rates(site.db, { accountRate: 10 }));
    onTestFinished(() => vi.useRealTimers());
    const admit = (rates, count) => () => times(count).forEach(() => rates.admitAccount(0));
    admit(one, 6)();
    await one.share();
    admit(other, 1)();
    await other.share();
    admit(other, 3)();
    expect(admit(other, 1)).toThrow('at most 10 a minute');
    await other.share();

    await site.query("update attempt set forget_at = now() - interval '1 s' where kind = 'calls'");
    vi.useFakeTimers({ toFake: ['performance'] }).advanceTimersByTime(3_600_000);
    admit(other, 1)();
    await other.share();
    admit(other, 9)();
    expect(admit(other, 1)).toThrow('Too many calls');
  });

  test('reach the database without being asked', async () => {
    await codesOf(3, () => from('192.0.2.40').call('GET', '/user'));
    await expect
      .poll(() => site.query("select count from attempt where subject = 'network 192.0.2.40'"), {
        timeout: 60_000,
      })
      .toEqual([{ count: 3 }]);
  });

  test('stop an address that fails to sign in to phone after phone', async () => {
    const client = from('192.0.2.50');
    for (let round = 0; round < 4; round++) {
      expect((await signIn(client, PHONES.ningboAdmin)).code).toBe(200);
    }
    expect(await codesOf(4, (index) => signIn(client, `1289000000${index}`))).toEqual([
      401, 401, 401, 429,
    ]);
    expect((await signIn(client, PHONES.ningboAdmin)).message).toBe(
      '此网络登录失败次数过多，请15分钟后再试',
    );
    expect((await signIn(from('192.0.2.51'), PHONES.ningboAdmin)).code).toBe(200);
  });
});

describe('a request', () => {
  async function answerTo(text) {
    const wire = await openWire(site.url);
    wire.write(text);
    return lastAnswerIn(await wire.closed);
  }

  test.each([
    [`GET /api/${'a'.repeat(17_000)} HTTP/1.1\r\n`, 413, 'at most 16 KB'],
    [`GET /user HTTP/1.1\r\nKey: ${'a'.repeat(17_000)}`, 413, 'at most 16 KB'],
    ['你好\r\n', 400, 'not valid HTTP'],
  ])('is refused without waiting for the rest (%#)', async (text, code, reason) => {
    expect(await answerTo(text)).toMatchObject({ code, message: expect.stringContaining(reason) });
  });

  test('that is too large is refused at once, and may still be sent to its end', async () => {
    const body = 'a'.repeat(2 ** 20 + 1);
    const wire = await openWire(site.url);
    wire.write(headOf(SCHOOLS, { method: 'POST', body }));
    await expect.poll(wire.heard, { timeout: 60_000 }).toContain('1 MB');
    wire.write(`${body}GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n`);
    expect(lastAnswerIn(await wire.closed)).toEqual({ status: 'ok' });
  });

  test('that stops short is refused when its time is up', async () => {
    const begun = ['', 'GET /user HTTP/1.1\r\n', headOf(SCHOOLS, { method: 'POST', body: '{}' })];
    for (const { message } of await Promise.all(begun.map(answerTo))) {
      expect(message).toContain('took too long to arrive');
    }
  });

  test('has room for the longest list of ids', async () => {
    const ids = Array.from({ length: 500 }, (_, index) => 2_000_000_000 + index).join();
    expect(await (await site.signIn(PHONES.hospitalAdmin)).rows(SCHOOLS, { ids })).toEqual([]);
  });
});
