// The command line, run as an operator runs it.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/engine/server/database/connection';
import { migrate, MIGRATIONS_FOLDER } from '../../src/engine/server/database/migrate';
import { addFactor } from '../support/authenticator';
import { Client, PHONES } from '../support/client';
import { runCommand, serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { squares } from '../support/map';
import { newLocation, onPostgres } from '../support/site';

async function location(options) {
  const made = await newLocation(options);
  onTestFinished(made.remove);
  return made;
}

async function running(flags) {
  const server = await serve(flags);
  onTestFinished(() => server.stop());
  return server;
}

test('a real site prints its first password once, keeps what it is told, and refuses the demo', async () => {
  const { flags } = await location({ empty: true });
  const first = await running(flags);
  const [, phone, password] = /Phone: +(\d+)\n +Password: (\S+)/.exec(first.output());
  // It stays in the journal, so the pages ask for another.
  const held = await Client.signIn(first.url, phone, { password });
  expect(await held.get('/api/sys/user/info')).toMatchObject({ mustChangePassword: true });
  expect((await held.call('GET', '/api/sys/school/list')).code).toBe(200);
  await held.put('/api/home/update', { oldPassword: password, newPassword: 'Xk7mQ2vR9pLw' });
  const client = await Client.signIn(first.url, phone, { password: 'Xk7mQ2vR9pLw' });
  expect(await client.get('/api/sys/user/info')).toMatchObject({ mustChangePassword: false });
  expect(await client.rows('/api/sys/hospital')).toEqual([]);
  const hospital = await client.post('/api/sys/hospital', {
    name: '真实医院',
    regionCode: '330106',
  });
  await first.stop('SIGKILL');

  const second = await running(flags);
  expect(second.output()).not.toContain('Password');
  // The session and the envelope's key have survived too.
  client.url = second.url;
  expect(await client.rows('/api/sys/hospital')).toEqual([hospital]);
  const samePort = await runCommand(['serve', ...flags, '--port', String(second.port)]);
  expect(samePort).toEqual({
    status: 1,
    output: expect.stringContaining(`Port ${second.port} is in use`),
  });
  expect(await second.stop()).toBe(0);

  const demo = await runCommand(['serve', ...flags, '--port', '0', '--demo']);
  expect(demo).toEqual({ status: 1, output: expect.stringContaining('holds real data') });
  expect(await runCommand(['seed', ...flags, '--exams', '5'])).toEqual(demo);
});

test('reset-password replaces a lost password and second factor, and names an unknown phone', async () => {
  const { flags } = await location();
  const before = await serve(flags);
  await addFactor(await Client.signIn(before.url, PHONES.superAdmin)).finally(() => before.stop());
  const { output } = await runCommand(['reset-password', PHONES.superAdmin, ...flags]);
  expect(output).toContain('Two-step sign-in is now off');
  expect(await runCommand(['reset-password', '12899999999', ...flags])).toEqual({
    status: 1,
    output: expect.stringContaining('No account has the phone 12899999999'),
  });
  const { url } = await running(flags);
  await expect(Client.signIn(url, PHONES.superAdmin)).rejects.toThrow('密码');
  const client = await Client.signIn(url, PHONES.superAdmin, {
    password: /Password: (\S+)/.exec(output)[1],
  });
  expect((await client.call('GET', '/api/sys/school/list')).message).toBe('请先修改初始密码');
});

test('seed adds exactly as many cases as asked, again and again, and statistics count them', async () => {
  const { flags } = await location();
  for (const exams of ['400', '7']) {
    expect((await runCommand(['seed', ...flags, '--exams', exams])).status).toBe(0);
  }
  expect((await runCommand(['seed', ...flags, '--exams', '1e3'])).output).toContain('whole number');
  const client = await Client.signIn((await running(flags)).url, PHONES.superAdmin);
  const seeded = await client.rows('/api/sys/hospital', { keyword: '第' });
  let [listed, counted] = [0, 0];
  for (const { id: hospitalId } of seeded) {
    listed += (await client.get('/api/fad/diagnose/list', { hospitalId })).total;
    for (const yearType of [1, 2]) {
      const query = { modelTypeId: 1, yearType, hospitalId };
      counted += (await client.get('/api/fad/statistics', query)).sum.enrolled;
    }
  }
  expect([listed, counted]).toEqual([407, 407]);
});

test('pages, files and calls each get their own kind of answer', async () => {
  const { flags, options } = await location();
  const map = squares({ code: '330100' });
  const deployments = [{ name: 'zj', map: { file: 'zj.geojson', approvalNumber: '测1号' } }];
  writeFileSync(`${options.data}/zj.geojson`, JSON.stringify(map));
  writeFileSync(`${options.data}/sites.json`, JSON.stringify(deployments));
  const { url } = await running([
    ...flags,
    '--demo',
    '--deployments',
    `${options.data}/sites.json`,
  ]);
  const json = async (path) => (await fetch(url + path)).json();
  const [published] = (await json('/deployments.json')).deployments;
  expect(published.map).toEqual({ url: '/api/map/zj', approvalNumber: '测1号' });
  expect(published).not.toHaveProperty('geoJson');
  expect(await json(published.map.url)).toEqual(map);
  const kindOf = async (path) => {
    const response = await fetch(url + path);
    return `${response.status} ${response.headers.get('content-type')?.split(';')[0]}`;
  };
  expect(await kindOf('/org/hospital/edit/1')).toBe('200 text/html');
  expect(await kindOf('/doctors')).toBe('200 text/html');
  expect(await kindOf('/assets/gone.js')).toMatch(/^404/);
  for (const path of [
    '/user',
    '/doctor',
    '/skills',
    '/healthz',
    '/deployments.json',
    '/api/nothing',
  ]) {
    expect(await kindOf(path), path).toBe('200 application/json');
  }
  const allowed = async (Origin) =>
    (await fetch(`${url}/deployments.json`, { headers: { Origin } })).headers.get(
      'access-control-allow-origin',
    );
  expect([
    await allowed('http://zj.localhost:8080'),
    await allowed('http://elsewhere.localhost'),
  ]).toEqual(['http://zj.localhost:8080', null]);
});

test.runIf(onPostgres)(
  'two servers that start together on one database share everything',
  async () => {
    const { flags } = await location({ empty: true });
    const [one, other] = await Promise.all([
      running([...flags, '--demo']),
      running([...flags, '--demo']),
    ]);
    const client = await Client.signIn(one.url, PHONES.superAdmin);
    client.url = other.url;
    expect(await client.rows('/api/sys/admin', { role: 1 })).toHaveLength(1);
  },
);

test('a migration applies whole or not at all, and may be neither edited nor missing', async () => {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  cpSync(MIGRATIONS_FOLDER, folder, { recursive: true });
  const connection = await connect((await location()).options);
  onTestFinished(connection.close);
  const migrateWith = (script) => {
    writeFileSync(join(folder, '9999_next.sql'), script);
    return migrate(connection.db, folder);
  };
  await expect(migrateWith('create table extra (a integer); nonsense')).rejects.toThrow(
    '9999_next.sql failed',
  );
  await migrateWith('create table extra (a integer)');
  await expect(migrateWith('create table extra (b integer)')).rejects.toThrow(
    '9999_next.sql was edited',
  );
  await expect(migrate(connection.db)).rejects.toThrow('9999_next.sql, which this version lacks');
});
