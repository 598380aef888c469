// Scheduled backups, and the system page's calls.
import { readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { runBackup } from '../../../../src/engine/server/backup/schedule';
import { verifyBackup } from '../../../../src/engine/server/backup/verify';
import { openFiles } from '../../../../src/engine/server/files/service';
import { entriesOf, hashOf } from '../../../support/backups';
import { PHONES } from '../../../support/client';
import { runCommand } from '../../../support/command';
import { removeFolder, scratchFolder } from '../../../support/demoFolder';
import { png, upload } from '../../../support/files';
import { onPostgres, startSite } from '../../../support/site';

const [STATUS, BACK_UP] = ['/api/system/status', '/api/system/backup'];
const scratch = scratchFolder();
const folder = join(scratch, 'backups');
const site = await startSite({ backupFolder: folder, backupSchedule: '30 3 * * *', backupKeep: 2 });
const root = await site.signIn(PHONES.superAdmin);
const { storage } = openFiles(site.data);

const lastRun = async () => (await root.get(STATUS)).backups.recent[0];
const notices = () =>
  site.query(
    "select account_id, title, body from notice where link = '/system/status' order by id",
  );

async function attachedPicture(content = png()) {
  await root.change('/api/sys/hospital', 1, { licences: [await upload(root, content)] });
  return hashOf(content);
}

beforeEach(() => removeFolder(folder));
afterAll(() => removeFolder(scratch));

test('only a super admin sees the status or starts a backup', async () => {
  for (const phone of [PHONES.areaAdmin, PHONES.hospitalAdmin, PHONES.doctor]) {
    const client = await site.signIn(phone);
    expect((await client.call('GET', STATUS)).code).toBe(403);
    expect((await client.call('POST', BACK_UP, { body: {} })).code).toBe(403);
  }
  expect((await (await site.anonymous()).call('GET', STATUS)).code).toBe(401);
  const status = await root.get(STATUS);
  expect(status).toMatchObject({
    database: { kind: onPostgres ? 'postgres' : 'embedded' },
    storage: { kind: 'disk', files: 3, error: null },
    backups: {
      plan: { folder, keep: 2, nextAt: expect.stringMatching('T19:30') },
      recent: [],
      lastSuccess: null,
    },
  });
  expect(status.database.size).toBeGreaterThan(1e6);
  expect(status.jobs[0]).toMatchObject({ name: 'backup', outcome: null, due: false });
  await root.post(BACK_UP);
  expect((await root.get(STATUS)).jobs[0]).toMatchObject({ due: true, overdue: false });
});

test('a scheduled backup keeps the newest, and deletes nothing that is not its own', async () => {
  await site.runJob('backup');
  const [old, older] = [2021, 2020].map((year) => `oral-health-${year}-01-01-020000.tar.gz`);
  renameSync((await lastRun()).file, join(folder, old));
  for (const name of [older, `${old}.0a1b2c3d.partial`, `${older}.gpg`, 'mine.tar.gz']) {
    writeFileSync(join(folder, name), '');
  }
  await site.runJob('backup');
  const { backups, jobs } = await root.get(STATUS);
  const { file, size } = backups.lastSuccess;
  expect(readdirSync(folder).sort()).toEqual([
    'mine.tar.gz',
    `${older}.gpg`,
    old,
    file.slice(folder.length + 1),
  ]);
  expect([size, backups.recent.length, jobs[0].outcome]).toEqual([
    statSync(file).size,
    2,
    'succeeded',
  ]);
  expect(await verifyBackup(file)).toHaveProperty('tables.diagnose');
  expect(await notices()).toEqual([]);
});

test('backups within one second each get a name, and a clock set back loses no new one', async () => {
  onTestFinished(() => vi.useRealTimers());
  const backUpAt = async (time) => {
    vi.setSystemTime(`${time}+08:00`);
    await site.runJob('backup');
    return readdirSync(folder).sort();
  };
  const named = (...times) => times.map((time) => `oral-health-${time}.tar.gz`);
  await backUpAt('2026-03-01T23:59:59');
  expect(await backUpAt('2026-03-01T23:59:59')).toEqual(
    named('2026-03-01-235959', '2026-03-02-000000'),
  );
  expect(await backUpAt('2026-02-01T02:00:00')).toEqual(
    named('2026-02-01-020000', '2026-03-02-000000'),
  );
});

test('a failed or incomplete backup is recorded, and the super admins are told', async () => {
  writeFileSync(folder, 'a file where the folder should be');
  await expect(site.runJob('backup')).rejects.toThrow('ENOTDIR');
  expect(await lastRun()).toMatchObject({
    outcome: 'failed',
    error: expect.stringContaining(folder),
  });

  rmSync(folder);
  const picture = png();
  await storage.remove(await attachedPicture(picture));
  await site.runJob('backup');
  expect(await lastRun()).toMatchObject({ outcome: 'incomplete', lostFiles: 1 });
  const { id } = await root.get('/user');
  expect(await notices()).toEqual([
    { account_id: id, title: '定时备份失败', body: '找不到该目录或文件' },
    {
      account_id: id,
      title: '备份不完整',
      body: expect.stringContaining(`未能备份\n医院 1: files/${hashOf(picture)}`),
    },
  ]);

  await attachedPicture(picture);
  await site.runJob('backup');
  expect(await lastRun()).toMatchObject({ outcome: 'succeeded' });
});

test('calls go on while files are copied, and the sweep spares a file that the snapshot holds', async () => {
  const hash = await attachedPicture();
  await site.query("update upload set created_at = now() - interval '5 days'");
  let meanwhile;
  const letGo = async () => {
    await root.change('/api/sys/hospital', 1, { licences: [], name: '备份之后' });
    await site.runJob('sweep');
    expect(await lastRun()).toMatchObject({ outcome: 'running' });
  };
  const slow = { read: (name) => (meanwhile ??= letGo()).then(() => storage.read(name)) };
  const file = join(scratch, 'busy.tar.gz');
  const { signal } = new AbortController();
  await runBackup({ db: site.db, storage: slow, signal }, { file, scheduled: false });
  const entries = await entriesOf(file);
  expect(Object.keys(entries)).toContain(`files/${hash}`);
  expect(String(entries['tables/hospital/000001.json'])).not.toContain('备份之后');

  // A backup whose process died holds nothing up.
  await site.query("update backup set outcome = 'running', seen_at = now() - interval '1 hour'");
  expect(await lastRun()).toMatchObject({ outcome: 'interrupted' });
  await site.runJob('sweep');
  await expect(storage.read(hash)).rejects.toThrow('ENOENT');
});

test('a backup that is stopped leaves no file', async () => {
  const source = { db: site.db, storage, signal: AbortSignal.abort() };
  await expect(runBackup(source, { file: join(scratch, 'cut'), scheduled: true })).rejects.toThrow(
    'aborted',
  );
  expect(readdirSync(scratch).filter((name) => name.startsWith('cut'))).toEqual([]);
  expect(await lastRun()).toMatchObject({ outcome: 'interrupted' });
});

test.each([
  [['--backup-schedule', 'daily'], 'a cron pattern'],
  [['--backup-schedule', '0 0 31 2 *'], 'a cron pattern'],
  [['--backup-keep', '0'], 'from 1 to'],
  [['--backup-keep', '3'], 'need --backup-folder'],
])('serve refuses %j', async (flags, words) => {
  expect(
    await runCommand(['serve', '--port', '0', '--data', join(scratch, 'unused'), ...flags]),
  ).toEqual({
    status: 1,
    output: expect.stringContaining(words),
  });
});
