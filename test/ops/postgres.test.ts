// PostgreSQL as operators have it: behind a network that fails, with other defaults, with TLS or not.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, statSync } from 'node:fs';
import { connect as dial, createServer } from 'node:net';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, expect, test, vi } from 'vitest';
import { connect } from '../../src/engine/server/database/connection';
import { outageBehind } from '../../src/engine/server/http/failures';
import { Client, PHONES } from '../support/client';
import { runCommand, serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { startPostgres } from './support/postgres';

const [cluster, data] = [await startPostgres(), scratchFolder()];
afterAll(async () => {
  await cluster.remove();
  removeFolder(data);
});

/** A relay to the cluster. A link that is cut passes nothing more, not even its closing. */
async function relayTo(url, onTestFinished) {
  const links = [];
  let silent = false;
  const server = createServer({ allowHalfOpen: true }, (near) => {
    const link = [near, dial(Number(new URL(url).port), '127.0.0.1')];
    links.push(link);
    link.forEach((socket) => socket.on('error', () => {}));
    if (!silent) {
      near.pipe(link[1]).pipe(near);
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    links.flat().forEach((socket) => socket.destroy());
    server.close();
  });
  const cut = () => links.flat().forEach((socket) => socket.unpipe());
  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    cut,
    silence: () => ((silent = true), cut()),
    mend: () => (silent = false),
  };
}

async function rowsAt(databaseUrl, statement) {
  const { db, close } = await connect({ data, databaseUrl });
  return (await db.execute(sql.raw(statement)).finally(close)).rows;
}

test.concurrent(
  'a site with odd defaults works, answers 503 to silence, and recovers',
  async ({ onTestFinished }) => {
    const url = await cluster.createDatabase('odd');
    for (const setting of [
      "datestyle = 'SQL, DMY'",
      "timezone = 'Asia/Kolkata'",
      "intervalstyle = 'sql_standard'",
      "client_encoding = 'GBK'",
      'extra_float_digits = -10',
      'standard_conforming_strings = off',
      "default_transaction_isolation = 'serializable'",
    ]) {
      await cluster.query(`alter database odd set ${setting}`);
    }
    const values = `select date '2020-03-04'::text as day, timestamptz '2020-03-04 08:00+08'::text as moment,
    0.123456789::float8 as share, '曾\\n' as name, current_setting('transaction_isolation') as isolation`;
    expect(await rowsAt(url, values)).toEqual([
      {
        day: '2020-03-04',
        moment: '2020-03-04 00:00:00+00',
        share: 0.123456789,
        name: '曾\\n',
        isolation: 'read committed',
      },
    ]);

    const relay = await relayTo(url, onTestFinished);
    const server = await serve(['--demo', '--data', data, '--database-url', relay.url]);
    onTestFinished(() => server.stop('SIGKILL'));
    const root = await Client.signIn(server.url, PHONES.superAdmin);
    const health = async () => (await fetch(`${server.url}/healthz`)).status;
    expect(JSON.stringify(await root.get('/api/fad/diagnose/1'))).toMatch(
      /"birth\w+":"\d{4}-\d\d-\d\d"/,
    );

    relay.silence();
    // More calls than the pool has connections.
    const calls = Array.from({ length: 12 }, async () => (await root.call('GET', '/user')).code);
    expect(new Set(await Promise.all([health(), ...calls]))).toEqual(new Set([503]));
    relay.mend();
    await vi.waitFor(async () => expect(await health()).toBe(200), { timeout: 60_000 });
    expect(await root.get('/user')).toHaveProperty('phone');
    expect(await server.stop()).toBe(0);
  },
);

test.concurrent('a statement may be silent for as long as it works', async () => {
  expect(await rowsAt(cluster.url, 'select 1 as done from pg_sleep(16)')).toEqual([{ done: 1 }]);
});

test.concurrent(
  'one lost connection fails, and its locks are freed',
  async ({ onTestFinished }) => {
    const relay = await relayTo(cluster.url, onTestFinished);
    const { db, close } = await connect({ data, databaseUrl: relay.url });
    onTestFinished(close);
    const lock = sql`select pg_advisory_xact_lock(7)`;
    const lost = db.transaction(async (transaction) => {
      await transaction.execute(lock);
      relay.cut();
      await transaction.execute(sql`select 1`);
    });
    expect(outageBehind(await lost.catch((error) => error))[1]).toBe('The database is unavailable');
    expect((await db.execute(lock)).rowCount).toBe(1);
  },
);

test('a database that is not UTF8 is refused', async () => {
  await cluster.query("create database latin encoding 'LATIN1' locale 'C' template template0");
  const url = cluster.url.replace(/postgres$/, 'latin');
  expect(await runCommand(['serve', '--port', '0', '--data', data, '--database-url', url])).toEqual(
    {
      status: 1,
      output: expect.stringContaining('its encoding is LATIN1, and names need UTF8'),
    },
  );
});

test('sslmode prefer and allow take either way, and the stricter modes still verify', async () => {
  const usesTls = (query) =>
    rowsAt(cluster.url + query, 'select ssl from pg_stat_ssl where pid = pg_backend_pid()').then(
      ([{ ssl }]) => ssl,
      () => 'refused',
    );
  const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
  const outcomes = () => Promise.all(MODES.map((mode) => usesTls(`?sslmode=${mode}`)));
  const strict = ['refused', 'refused', 'refused'];
  expect(await outcomes()).toEqual([false, false, false, ...strict]);
  vi.stubEnv('PGSSLMODE', 'prefer');
  expect([await usesTls(''), await usesTls('?ssl=true')]).toEqual([false, 'refused']);
  vi.unstubAllEnvs();

  const [{ data_directory: folder }] = await cluster.query('show data_directory');
  const [key, certificate] = ['key', 'crt'].map((type) => join(folder, `server.${type}`));
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=db -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  chownSync(key, statSync(folder).uid, statSync(folder).gid);
  await cluster.query('alter system set ssl = on');
  await cluster.stop();
  await cluster.start();
  expect(await outcomes()).toEqual([false, false, true, ...strict]);
  expect(await usesTls(`?sslmode=verify-full&sslrootcert=${certificate}`)).toBe(true);

  await cluster.query(
    `copy (select 'hostssl all all 127.0.0.1/32 trust') to '${folder}/pg_hba.conf'`,
  );
  await cluster.query('select pg_reload_conf()');
  await expect.poll(outcomes, { timeout: 30_000 }).toEqual(['refused', true, true, ...strict]);
});
