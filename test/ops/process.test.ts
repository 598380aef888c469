// What the server's process writes, and how it ends.
import { readFileSync } from 'node:fs';
import pg from 'pg';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { childNumbered, rosterCsv, uploadRoster } from '../support/children';
import { Client, PASSWORD, PHONES } from '../support/client';
import { runCommand, serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { png, upload } from '../support/files';
import { headOf, lastAnswerIn, openWire } from '../support/wire';
import { samplePath } from '../support/workbooks';
import { startPostgres } from './support/postgres';

const CASES = '/api/fad/diagnose';
const SCHOOLS = '/api/sys/school';
const PATIENT = { timeout: 60_000 };

const postgres = await startPostgres();
const data = scratchFolder();
afterAll(async () => {
  await postgres.remove();
  removeFolder(data);
});

async function running(...flags) {
  const server = await serve(['--demo', '--data', data, '--database-url', postgres.url, ...flags]);
  onTestFinished(() => server.stop('SIGKILL'));
  /** All the output but the welcome. */
  const log = () => server.output().replace(/^Demo accounts.*?^Listening on \S+\n/ms, '');
  const lines = () =>
    log()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { ...server, log, lines };
}

const schoolNamed = (name) => ({ name, type: 2, regionCode: '330106' });

test('the log tells of each call, job and failure, and gives nobody away', async () => {
  const server = await running('--log-level', 'debug');
  const admin = await Client.signIn(server.url, PHONES.superAdmin);
  const parent = await Client.at(server.url);
  const [known] = await admin.rows(CASES, { status: 3, verify: 1, reveal: true });
  const link = await admin.post(`${CASES}/${known.id}/link`);
  const child = childNumbered(1);
  const { idCard, guardianPhone: phone, name } = child;
  const picture = await upload(admin, png(), `${idCard}.png`);
  const quoted = [idCard, phone, '128 7000 0001', name, link, admin.token];
  const secrets = [...quoted, known.idCard, PASSWORD, PHONES.superAdmin, encodeURIComponent(name)];

  await parent.call('POST', '/api/login/password', { body: { phone, password: PASSWORD } });
  await parent.get(`/api/parent/report/${link}`);
  await parent.call('POST', '/api/parent/reports', { body: { idCard, name } });
  await admin.rows(CASES, { keyword: name, idCard, guardianPhone: phone });
  await admin.get('/api/sys/user/name', { phone });
  await uploadRoster(admin, rosterCsv([child]), { modelId: known.modelId }, `${name}.csv`);
  await uploadRoster(admin, `PK\u0003\u0004${idCard}`, { modelId: known.modelId }, `${phone}.xlsx`);
  // A record of an unknown kind, which SheetJS remarks on.
  const odd = readFileSync(samplePath('student-register.xls')).fill(0xdb, 2064, 2065);
  await uploadRoster(admin, odd, { modelId: known.modelId });
  for (const path of [
    picture.url,
    `/xtskqyy/diagnose/${idCard}`,
    `/xtskqyy/diagnose/detail/${link}`,
    `/api/${idCard}?phone=${phone}`,
    `/api/${idCard}/%E0%A4%A`,
    `/assets/${phone}`,
    `/${idCard.repeat(1000)}`,
  ]) {
    await (await fetch(server.url + path)).arrayBuffer();
  }
  // A database whose errors quote the row, in a call and in a job.
  await postgres.query(`
    create function blurt() returns trigger language plpgsql as $$
      begin raise 'cannot keep ${quoted.join(', ')}' using detail = '${PASSWORD}'; end $$;
    create trigger blurt before insert on school execute function blurt();
    create trigger blurt before delete on session execute function blurt();
    update job set next_at = now() where name = 'sweep'`);
  onTestFinished(() => postgres.query('drop function blurt cascade'));
  const failed = await fetch(server.url + SCHOOLS, admin.seal('POST', { body: schoolNamed(name) }));
  expect((await failed.json()).code).toBe(500);
  await expect.poll(server.log, PATIENT).toContain('"outcome":"failed"');
  expect(await server.stop()).toBe(0);

  secrets.push(picture.url.split('pass=')[1]);
  expect(secrets.filter((secret) => server.log().includes(secret))).toEqual([]);
  const reqId = failed.headers.get('x-request-id');
  const stack = expect.stringMatching(/cannot keep \[hidden\], .*\n +at /);
  const time = expect.stringMatching(/^20\d\d-.*Z$/);
  const ms = expect.any(Number);
  for (const line of [
    { level: 'info', msg: 'started', time },
    { msg: 'call', route: '/api/parent/report/:token', code: 200, ip: '127.0.0.1', ms },
    { msg: 'call', route: '/api/login/password', code: 401 },
    { msg: 'call', route: '/api/fad/model/upload/', code: 400, accountId: 1 },
    { msg: 'call', method: 'POST', route: SCHOOLS, code: 500, accountId: 1, reqId },
    { level: 'error', reqId, stack },
    { level: 'error', job: 'sweep', stack },
    { msg: 'job', job: 'sweep', outcome: 'failed', ms },
    { msg: 'stopping', signal: 'SIGTERM' },
    { msg: 'stopped' },
  ]) {
    expect(server.lines()).toContainEqual(expect.objectContaining(line));
  }
});

test('settings come from the environment too, and a wrong one stops the start', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('ORAL_HEALTH_LOG_LEVEL', 'warn');
  vi.stubEnv('ORAL_HEALTH_TRUST_PROXY', '127.0.0.0/8, fd00::/8');
  const server = await running();
  const client = (await Client.at(server.url)).with({ 'X-Forwarded-For': '192.0.2.7' });
  await client.post('/api/login/password', { phone: PHONES.doctor, password: PASSWORD });
  expect(await postgres.query('select address as ip from login order by id desc limit 1')).toEqual([
    { ip: '192.0.2.7' },
  ]);
  expect([await server.stop(), server.log()]).toEqual([0, '']);
  for (const wrong of ['0.0.0.0/0', '10.0.0.0/33', 'true']) {
    expect(await runCommand(['serve', '--data', data, '--trust-proxy', wrong])).toEqual({
      status: 1,
      output: expect.stringContaining('Give IP addresses or ranges'),
    });
  }
});

describe('on SIGTERM', () => {
  /** A save that waits inside the database until `release`. */
  async function heldSave(client, name) {
    const holder = new pg.Client(postgres.url);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('begin; lock table school in share mode');
    const answer = client.call('POST', SCHOOLS, { body: schoolNamed(name) }).catch(() => 'cut');
    const waiting = () => postgres.query('select 1 from pg_locks where not granted');
    await expect.poll(waiting, PATIENT).toHaveLength(1);
    return { answer, release: () => holder.query('commit') };
  }
  const saved = () => postgres.query("select name from school where name like '停机%' order by id");

  test('calls under way are answered, connections close, and the exit is clean', async () => {
    const server = await running('--stop-timeout', '60');
    const admin = await Client.signIn(server.url, PHONES.superAdmin);
    const [silent, idle, slow] = await Promise.all([1, 2, 3].map(() => openWire(server.url)));
    idle.write('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n');
    const request = admin.seal('POST', { body: schoolNamed('停机乙') });
    slow.write(headOf(SCHOOLS, request));
    await expect.poll(() => idle.heard() && slow.heard(), PATIENT).toContain('100 Continue');
    const held = await heldSave(admin, '停机甲');

    const stopped = server.stop();
    await idle.closed;
    const knock = () => openWire(server.url).catch(({ code }) => code);
    await expect.poll(knock, PATIENT).toBe('ECONNREFUSED');
    await held.release();
    expect((await held.answer).code).toBe(200);
    slow.write(request.body);
    expect(await slow.closed).toMatch(/^Connection: close/im);
    expect(lastAnswerIn(await slow.closed).code).toBe(200);
    expect([await stopped, await silent.closed]).toEqual([0, '']);
    expect(await saved()).toEqual([{ name: '停机甲' }, { name: '停机乙' }]);
    expect(server.lines().filter(({ level }) => level !== 'info')).toEqual([]);
  });

  test('a call that outlasts the limit is cut off unsaved, and the exit says so', async () => {
    const server = await running('--stop-timeout', '1');
    const before = await saved();
    const held = await heldSave(await Client.signIn(server.url, PHONES.superAdmin), '停机丙');
    expect([await server.stop(), await held.answer]).toEqual([1, 'cut']);
    expect(server.lines().at(-1).msg).toContain('time limit');
    await held.release();
    expect(await saved()).toEqual(before);
  });
});
