// When the database or the disk fails, calls say so, and the same server carries on afterwards.
import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/engine/server/database/connection';
import { outageBehind } from '../../src/engine/server/http/failures';
import { besidesLedger, filesAt, hashOf } from '../support/backups';
import { Client, PHONES } from '../support/client';
import { ROOT, runCommand } from '../support/command';
import { png, send } from '../support/files';
import { doctorsAtWork, eventually } from './support/doctorsAtWork';
import { embeddedDemo, emptyPostgres, newFolder, running } from './support/sites';

const NO_DATABASE = '503 The database is unavailable. Try again later';
const NO_DISK = "503 The server's disk is full or failing. Try again later";

const healthOf = async ({ url }) => (await fetch(`${url}/healthz`)).status;

function failingDisk() {
  const flag = join(newFolder(), 'failing');
  const preload = join(ROOT, 'test/ops/support/failingDisk.cjs');
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, FAILING_DISK: flag },
    fail(kind, folder) {
      writeFileSync(`${flag}.new`, JSON.stringify({ kind, folder }));
      renameSync(`${flag}.new`, flag);
    },
    mend: () => rmSync(flag),
  };
}

test('PostgreSQL is restarted and crashed under load', async () => {
  const { cluster, flags, options } = await emptyPostgres();
  const server = await running([...flags, '--demo']);
  const work = await doctorsAtWork(server.url, 12);
  work.start();
  for (const mode of ['fast', 'immediate', 'fast', 'immediate']) {
    await work.more(work.saves, 30);
    await cluster.stop(mode);
    await work.more(work.failures, 30);
    expect(await healthOf(server)).toBe(503);
    await cluster.start();
  }
  await work.more(work.saves, 30);
  await work.stop();
  expect(new Set(work.failures)).toEqual(new Set([NO_DATABASE]));

  await cluster.stop();
  await cluster.start();
  expect(await healthOf(server)).toBe(200);
  // A stop waits for every connection to come back to the pool.
  expect(await server.stop()).toBe(0);
  await work.expectNothingLost(options);
});

test('a connection that is lost as its transaction begins goes back to the pool', async () => {
  const { cluster, options } = await emptyPostgres();
  const { db, close } = await connect(options);
  onTestFinished(close);
  const pool = db.$client;
  pool.once('acquire', (client) => client.connection.stream.destroy());
  const error = await db.transaction(async () => {}).catch((caught) => caught);
  expect(outageBehind(error)[1]).toBe('The database is unavailable');
  expect(pool.totalCount).toBe(0);
  expect(
    outageBehind(await db.execute(sql`select 1 / 0`).catch((caught) => caught)),
  ).toBeUndefined();
  await cluster.stop();
  expect(
    outageBehind(await db.transaction(async () => {}).catch((caught) => caught)),
  ).toBeDefined();
});

test("the embedded database's disk fails under load", async () => {
  const [{ flags, options }, disk] = [await embeddedDemo(), failingDisk()];
  const server = await running(flags, disk);
  const work = await doctorsAtWork(server.url, 4);
  work.start();
  // On a full disk, chance decides whether a table or the log meets it first, so each has its turn.
  disk.fail('write', join(options.data, 'database/base'));
  await work.more(work.failures, 5);
  expect(new Set(work.failures)).toEqual(new Set([NO_DISK]));
  expect(await healthOf(server)).toBe(200);
  disk.mend();

  for (const kind of ['write', 'fsync']) {
    await work.more(work.saves, 10);
    disk.fail(kind, join(options.data, 'database/pg_wal'));
    await work.more(work.failures, 5);
    const acknowledged = work.saves.length;
    await work.more(work.failures, 5);
    expect(work.saves).toHaveLength(acknowledged);
    expect(await healthOf(server)).toBe(503);
    disk.mend();
  }
  await work.more(work.saves, 10);
  await work.stop();
  expect(await healthOf(server)).toBe(200);
  expect([NO_DATABASE, NO_DISK]).toEqual(expect.arrayContaining([...new Set(work.failures)]));
  expect(server.output()).toContain('No space left on device');
  await server.stop('SIGKILL');
  await work.expectNothingLost(options);
});

test('the disk fails under an upload, a backup and a restore', async () => {
  const [{ flags, options }, disk, folder] = [await embeddedDemo(), failingDisk(), newFolder()];
  const server = await running([...flags, '--backup-folder', folder, '--backup-keep', '1'], disk);
  const root = (await Client.signIn(server.url, PHONES.superAdmin)).with({ Language: 'en' });
  const status = () => root.get('/api/system/status');

  const picture = png(200);
  for (const kind of ['write', 'fsync']) {
    disk.fail(kind, join(options.data, 'incoming'));
    const { code, message } = await send(root, picture);
    expect(`${code} ${message}`).toBe(NO_DISK);
    expect((await status()).storage.error).toContain('injected');
    expect(readdirSync(join(options.data, 'incoming'))).toEqual([]);
    disk.mend();
  }
  expect((await send(root, picture)).code).toBe(200);
  expect(filesAt(options)).toContain(hashOf(picture));
  expect((await status()).storage).toMatchObject({ files: 7, error: null });

  async function backUp() {
    const { length } = (await status()).backups.recent;
    await root.post('/api/system/backup');
    return eventually(async () => {
      const { backups, jobs } = await status();
      expect(jobs[0]).toMatchObject({
        due: false,
        outcome: expect.stringMatching(/succeeded|failed/),
      });
      expect(backups.recent).toHaveLength(length + 1);
      return backups.recent[0];
    });
  }
  const first = await backUp();
  for (const kind of ['write', 'fsync']) {
    disk.fail(kind, folder);
    expect(await backUp()).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('injected'),
    });
    expect(besidesLedger(readdirSync(folder)).map((name) => join(folder, name))).toEqual([
      first.file,
    ]);
    disk.mend();
  }
  const last = await backUp();
  expect(besidesLedger(readdirSync(folder)).map((name) => join(folder, name))).toEqual([last.file]);
  await server.stop();

  const refusal = (start) => ({
    status: 1,
    output: `${start} The server's disk is full or failing: ENOSPC: injected, write\n`,
  });
  disk.fail('write', folder);
  expect(await runCommand(['backup', join(folder, 'new'), ...flags], disk)).toEqual(
    refusal('No backup was made.'),
  );
  const restore = ['restore', last.file, ...flags, '--replace'];
  disk.fail('write', join(options.data, 'incoming'));
  expect(await runCommand(restore, disk)).toEqual(refusal('Nothing was restored.'));
  disk.mend();
  expect(await runCommand(restore, disk)).toMatchObject({ status: 0 });
});
