// Servers on PostgreSQL databases of seeded cases. Seeding takes minutes, so each database stays for
// the next run, and a run works on a copy.
import assert from 'node:assert/strict';
import pg from 'pg';
import { Client, PASSWORD } from '../test/support/client';
import { runCommand, serve } from '../test/support/command';
import { digestOf, removeFolder, scratchFolder } from '../test/support/demoFolder';
import { addressOf, administer, ensureDatabase } from '../test/support/postgres';

export const [SMALL, LARGE] = [100_000, 1_000_000];
export const HOST = 'zj.localhost';

/** One account makes more calls a minute here than any person could. */
const NO_RATE_LIMIT = ['--account-rate', '100000000'];

const opened = new Map();

async function open(cases) {
  assert(
    process.env.TEST_DATABASE_URL,
    'Set TEST_DATABASE_URL to a PostgreSQL that may create databases.',
  );
  const kept = `oral_health_bench_${cases}`;
  const copy = `${kept}_copy`;
  const data = scratchFolder();
  const at = (name) => ['--data', data, '--database-url', addressOf(name)];
  await ensureDatabase(kept, digestOf(['migrations']), async () => {
    console.log(`Seeding ${cases} cases into the database ${kept}`);
    const { status, output } = await runCommand(['seed', '--exams', String(cases), ...at(kept)]);
    assert.equal(status, 0, output);
  });
  await administer(`drop database if exists ${copy} with (force)`);
  await administer(`create database ${copy} template ${kept} strategy file_copy`);
  const flags = [...at(copy), ...NO_RATE_LIMIT, '--no-jobs'];
  const server = await serve(flags);
  const database = new pg.Pool({ connectionString: addressOf(copy) });
  return {
    url: server.url,
    databaseUrl: addressOf(copy),
    database,
    flags,
    async close() {
      await database.end();
      await server.stop();
      await administer(`drop database ${copy} with (force)`);
      removeFolder(data);
    },
  };
}

/** Opened once, and shared by the parts of a run. */
export async function province(cases) {
  opened.set(cases, opened.get(cases) ?? (await open(cases)));
  return opened.get(cases);
}

export function closeProvinces() {
  return Promise.all([...opened.values()].map((one) => one.close()));
}

export function provinceAdmin(url) {
  return Client.signIn(url, '12800000011', { host: HOST });
}

/** The seeded hospitals in the order they were added, each with its doctors. */
export async function seededTeams({ database }) {
  const { rows } = await database.query(`
    select hospital_id as "hospitalId", json_agg(json_build_object('id', id, 'phone', phone) order by id) as doctors
    from account where phone like '1289%' group by 1 order by 1`);
  return rows;
}

/** An admin of the first seeded hospital, which is alike at every size. */
export async function hospitalAdmin(site) {
  const phone = '12800000099';
  const admin = await provinceAdmin(site.url);
  if ((await admin.rows('/api/sys/admin', { keyword: phone })).length === 0) {
    const [{ hospitalId }] = await seededTeams(site);
    const values = { name: '测试管理员', phone, role: 3, hospitalId };
    const { oneTimePassword: password } = await admin.post('/api/sys/admin', values);
    const first = await Client.signIn(site.url, phone, { host: HOST, password });
    await first.put('/api/home/update', { oldPassword: password, newPassword: PASSWORD });
  }
  return Client.signIn(site.url, phone, { host: HOST });
}
