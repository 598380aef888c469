// Two servers behind the shipped nginx config, on one PostgreSQL and one bucket.
import { readdirSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_UPLOAD_BYTES } from '../../src/config/files';
import { childNumbered } from '../support/children';
import { Client, PHONES } from '../support/client';
import { serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { png, postForm, send, upload } from '../support/files';
import { CASES, MODELS, SEALANT } from '../support/programme';
import { CALLER, startProxy, visitPrivateAddresses } from './support/front';
import { startPostgres } from './support/postgres';
import { startSeaweed } from './support/seaweed';

const PATIENCE = { timeout: 120_000, interval: 100 };

const folder = scratchFolder();
const started = [];
let postgres, seaweed, bucket, one, two, proxy, root;

/** Each has a data folder of its own, and is known to PostgreSQL by its name. */
async function startNamed(name, { database = postgres.url, flags = [], env, port } = {}) {
  const settings = {
    ...bucket,
    ORAL_HEALTH_DATA: join(folder, name),
    ORAL_HEALTH_DATABASE_URL: `${database}?application_name=${name}`,
    ORAL_HEALTH_TRUST_PROXY: '127.0.0.1',
    ...env,
  };
  const server = await serve(flags, { env: settings, port });
  started.push(server);
  return server;
}

beforeAll(async () => {
  postgres = await startPostgres();
  seaweed = await startSeaweed();
  bucket = await seaweed.createBucket('site');
  [one, two] = await Promise.all(
    ['one', 'two'].map((name) => startNamed(name, { flags: ['--demo'] })),
  );
  proxy = await startProxy([one, two]);
  root = await Client.signIn(proxy.url, PHONES.superAdmin);
});

afterAll(async () => {
  await Promise.all(started.map((server) => server.stop('SIGKILL')));
  await Promise.all([proxy?.remove(), seaweed?.remove(), postgres?.remove()]);
  removeFolder(folder);
});

/** The same session and key, at another address. */
const at = ({ url }, client = root) => Object.assign(client.with({}), { url });
const eventually = (read) => expect.poll(read, PATIENCE);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

/** Runs `work` while a transaction holds the lock that `statement` takes. */
async function holding(statement, work) {
  const holder = new pg.Client(postgres.url);
  await holder.connect();
  await holder.query(`begin; ${statement}`);
  await work().finally(() => holder.end());
}

async function serversWaitingFor(lock) {
  const waiting = await postgres.query(
    `select distinct application_name from pg_stat_activity where wait_event = '${lock}' order by 1`,
  );
  return waiting.map((row) => row.application_name);
}

describe('servers that start together on an empty database', () => {
  test('make one demo, and honour each other’s key and sessions', async () => {
    const signedIn = await Client.signIn(one.url, PHONES.superAdmin);
    expect(await at(two, signedIn).rows('/api/sys/admin', { role: 1 })).toHaveLength(1);
    await at(two, signedIn).post('/api/logout');
    expect((await signedIn.call('GET', '/user')).code).toBe(401);
  });

  test('make one first admin, and count an account’s calls together', async () => {
    const database = await postgres.createDatabase('fresh');
    const limit = 20;
    const settings = { database, env: { ORAL_HEALTH_ACCOUNT_RATE: String(limit) } };
    const pair = await Promise.all(['three', 'four'].map((name) => startNamed(name, settings)));
    onTestFinished(() => Promise.all(pair.map((server) => server.stop())));
    const printed = pair.flatMap((server) => /Password: (\S+)/.exec(server.output())?.[1] ?? []);
    expect(printed).toHaveLength(1);

    const admin = await Client.signIn(pair[0].url, PHONES.superAdmin, { password: printed[0] });
    for (let call = 0; call < limit; call++) {
      await admin.get('/user');
    }
    // A server learns the others' counts within seconds, long before its own could reach the limit.
    let allowed = 0;
    while ((await at(pair[1], admin).call('GET', '/user')).code === 200 && ++allowed < limit) {
      await sleep(1500);
    }
    expect(allowed).toBeLessThan(limit);
    expect((await at(pair[1], admin).call('GET', '/user')).code).toBe(429);
  });
});

test.each([
  ['passwords', '/api/login/password', { phone: PHONES.ningboAdmin, password: 'wrong' }],
  ['guesses at a child', '/api/parent/reports', { idCard: childNumbered(0).idCard, name: '错' }],
])('five wrong %s, spread over the servers, lock both', async (_, path, body) => {
  const locked = [];
  for (const server of [one, two, one, two, one, two, one]) {
    locked.push((await at(server).call('POST', path, { body })).code === 429);
  }
  expect(locked).toEqual([false, false, false, false, false, true, true]);
});

test('each job runs once, though both servers reach for it at the same moment', async () => {
  const due = new Date(Date.now() + 3000).toISOString();
  await postgres.query(`
    create table claim (name text, due timestamptz, early boolean);
    create function note_claim() returns trigger language plpgsql as $$ begin
      insert into claim values (old.name, old.next_at, old.next_at > clock_timestamp());
      return new;
    end $$;
    create trigger note_claim after update on job for each row
      when (new.lease is not null and new.lease is distinct from old.lease)
      execute function note_claim();
    update job set next_at = '${due}', outcome = null`);
  await holding('lock table job in exclusive mode', async () => {
    const claimants = `select distinct application_name from pg_stat_activity
      where wait_event = 'relation' and query_start > '${due}'`;
    await eventually(() => postgres.query(claimants)).toHaveLength(2);
  });
  const unfinished = "select name from job where outcome is distinct from 'succeeded'";
  await eventually(() => postgres.query(unfinished)).toEqual([]);
  const jobs = await postgres.query('select name from job order by 1');
  expect(jobs).toContainEqual({ name: 'sweep' });
  expect(
    await postgres.query(`select name from claim where due = '${due}' or early order by 1`),
  ).toEqual(jobs);
});

describe('files', () => {
  test('go in through one server and come out of the other, whole or in part', async () => {
    const content = png(300);
    const { path, url: _url, ...permit } = await at(one).get('/api/file/cos/sign');
    const form = { ...permit, key: `${path}a.png`, file: new File([content], 'a.png') };
    expect((await postForm(`${two.url}/api/file/cos/upload`, form)).status).toBe(200);
    const { url } = await at(two).post('/api/file/address', { key: form.key });
    const other = png();
    const clash = { ...form, file: new File([other], 'a.png') };
    expect((await postForm(`${one.url}/api/file/cos/upload`, clash)).status).toBe(409);
    expect(await seaweed.namesIn('site')).not.toContain(sha256(other));

    expect(sha256(await bytesOf(await fetch(one.url + url)))).toBe(sha256(content));
    const part = await fetch(one.url + url, { headers: { Range: 'bytes=100-199' } });
    expect([part.status, await bytesOf(part)]).toEqual([206, content.subarray(100, 200)]);
    expect(await seaweed.namesIn('site')).toContain(sha256(content));
    const onDisk = readdirSync(folder, { recursive: true, withFileTypes: true });
    expect(
      onDisk.filter((entry) => entry.isFile() && !entry.parentPath.includes('backups')),
    ).toEqual([]);
  });

  test('of the largest size pass through nginx both ways', async () => {
    const content = Buffer.alloc(MAX_UPLOAD_BYTES, png(64));
    const { url } = await upload(root, content);
    expect(sha256(await bytesOf(await fetch(proxy.url + url)))).toBe(sha256(content));
  });

  test('leave the bucket once no record holds them', async () => {
    const content = png();
    const { key } = await upload(root, content);
    expect(await seaweed.namesIn('site')).toContain(sha256(content));
    await postgres.query(`
      update upload set created_at = now() - interval '5 days' where key = '${key}';
      update job set next_at = now() where name = 'sweep'`);
    await eventually(() => seaweed.namesIn('site')).not.toContain(sha256(content));
  });

  test('fail clearly while the bucket hangs, and hold up nothing else', async () => {
    const { url } = await upload(root, png());
    seaweed.signal('SIGSTOP');
    onTestFinished(() => seaweed.signal('SIGCONT'));
    // More uploads than the server has connections to the database.
    const sending = Array.from({ length: 12 }, () => send(at(one), png()));
    const download = fetch(one.url + url);
    await eventually(() => readdirSync(join(folder, 'one/incoming'))).toHaveLength(12);
    await sleep(500);
    expect(await Promise.race([at(one).get('/user'), ...sending])).toHaveProperty('phone');

    const failure = { code: 503, message: expect.stringContaining('文件存储') };
    for (const answer of [...(await Promise.all(sending)), await (await download).json()]) {
      expect(answer).toMatchObject(failure);
    }
    expect(one.output()).toContain('did not answer in time');
    seaweed.signal('SIGCONT');
    await eventually(async () => (await send(at(one), png())).code).toBe(200);
  });

  test.each([
    [{ ORAL_HEALTH_S3_SECRET_KEY: '' }, /Give the secret key\n.*ORAL_HEALTH_S3_SECRET_KEY/],
    [{ ORAL_HEALTH_S3_SECRET_KEY: 'wrong' }, /S3 bucket .*403 SignatureDoesNotMatch/],
    [{ ORAL_HEALTH_S3_URL: 'http://key:secret@127.0.0.1/site' }, /without a password/],
    [{ ORAL_HEALTH_DATA: '' }, /ORAL_HEALTH_DATA.*Give a value/],
  ])('keep a server from starting with %o', async (env, message) => {
    await expect(startNamed('mistaken', { env })).rejects.toThrow(message);
  });

  test('that are not in a server’s storage get it a warning', async () => {
    await upload(root, png());
    const env = Object.fromEntries(Object.keys(bucket).map((name) => [name, '']));
    const stray = await startNamed('stray', { env, flags: ['--no-jobs'] });
    await stray.stop();
    expect(stray.output()).toContain('The newest upload is not in this storage');
  });
});

describe('nginx', () => {
  test('passes on pages and the calls outside /api, over TLS only', async () => {
    const page = await fetch(`${proxy.url}/org/school`);
    expect(await page.text()).toContain('<div id="root">');
    expect(page.headers.get('strict-transport-security')).toContain('max-age');
    for (const path of ['/user', '/doctor', '/skills']) {
      expect(await root.call('GET', path), path).toEqual(await at(one).call('GET', path));
    }
    const plain = await fetch(`${proxy.plainUrl}/login`, { redirect: 'manual' });
    expect(plain.headers.get('location')).toBe('https://127.0.0.1/login');
  });

  test('brings back the server’s reason for refusing a body midway', async () => {
    const stranger = root.with({ Authorization: 'unknown' });
    expect((await send(stranger, Buffer.alloc(20_000_000))).code).toBe(401);
    const body = { name: 'x'.repeat(20_000_000) };
    expect(await root.call('POST', '/api/sys/school', { body })).toMatchObject({
      code: 413,
      message: expect.stringContaining('1 MB'),
    });
  });

  test('tells the server the caller’s own address, whatever the caller claims', async () => {
    const claiming = root.with({ 'X-Forwarded-For': '127.0.0.9' });
    const body = { phone: PHONES.areaAdmin, password: 'wrong' };
    await claiming.call('POST', '/api/login/password', { body });
    const [latest] = await postgres.query('select * from login order by id desc limit 1');
    expect(Object.values(latest)).toContain(CALLER);
  });
});

test('a server killed under load loses no save and doubles none, and the other carries on', async () => {
  const admin = await Client.signIn(proxy.url, PHONES.hospitalAdmin);
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const dates = { year: 2020, startDate: '2020-10-01', endDate: '2020-10-09' };
  const model = await admin.post(MODELS, { modelTypeId: SEALANT, schoolId: school.id, ...dates });
  // The worst moment to die is between a commit and its answer. This lets the test hold `one` there.
  await postgres.query(`
    create function await_test() returns trigger language plpgsql as $$ begin
      perform pg_advisory_xact_lock_shared(0, 0);
      return new;
    end $$;
    create constraint trigger await_test after insert on diagnose initially deferred for each row
      when (current_setting('application_name') = 'one') execute function await_test()`);

  const acknowledged = [];
  let [serial, repeats, enough] = [0, 0, false];
  /** As the browser does: a call without an answer is sent again, under the same request id. */
  async function save(method, path, values) {
    const body = { ...values, requestId: crypto.randomUUID() };
    return vi.waitFor(async () => {
      const answer = await admin.call(method, path, { body }).catch(() => undefined);
      repeats += answer ? 0 : 1;
      return answer ?? Promise.reject(new Error('No answer'));
    }, PATIENCE);
  }
  async function work() {
    while (!enough) {
      const child = childNumbered(++serial);
      const added = await save('POST', CASES, { modelId: model.id, ...child });
      expect(added).toMatchObject({ code: 200 });
      const { id, version } = added.data;
      const changed = await save('PUT', `${CASES}/${id}`, { version, className: '2' });
      expect(changed).toMatchObject({ code: 200 });
      acknowledged.push({ id, name: child.name, class_name: '2', version: version + 1 });
    }
  }
  const progress = (count) => {
    const goal = acknowledged.length + count;
    return eventually(() => acknowledged.length).toBeGreaterThanOrEqual(goal);
  };
  async function killMidway() {
    await progress(24);
    await holding('select pg_advisory_xact_lock(0, 0)', async () => {
      await eventually(() => serversWaitingFor('advisory')).toContain('one');
      await one.stop('SIGKILL');
    });
    await progress(40);
  }
  await Promise.all([
    killMidway().finally(() => (enough = true)),
    ...Array.from({ length: 8 }, work),
  ]);

  expect(repeats).toBeGreaterThan(0);
  expect(acknowledged).toHaveLength(serial);
  expect(
    await postgres.query(
      `select id, name, class_name, version from diagnose where model_id = ${model.id} order by id`,
    ),
  ).toEqual(acknowledged.toSorted((a, b) => a.id - b.id));
  const counted = { modelTypeId: SEALANT, year: 2020, yearType: 1, modelId: model.id };
  expect((await admin.get('/api/fad/statistics', counted)).sum.enrolled).toBe(serial);

  // A replacement needs nothing from the dead server's disk, and can carry the site alone.
  const replacement = await startNamed('replacement', { port: one.port });
  expect(await two.stop()).toBe(0);
  expect((await admin.get(`${CASES}/list`, { modelId: model.id })).total).toBe(serial);
  expect(replacement.output()).not.toContain('newest upload');
});

test('nginx logs no ID number, token or phone, even of requests that fail', async () => {
  await Promise.all(started.map((server) => server.stop()));
  const secrets = await visitPrivateAddresses(proxy);
  await eventually(proxy.logged).toMatch(/GET \/assets 301/);
  expect(proxy.logged()).toContain('GET /xtskqyy/diagnose/detail 502');
  expect(proxy.logged()).not.toMatch(secrets);
});
