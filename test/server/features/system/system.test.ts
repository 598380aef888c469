// Scheduled backups, and the system page's calls.
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import disk from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { basename, join } from 'node:path';
import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { runBackup } from '../../../../src/engine/server/backup/schedule';
import { recall } from '../../../../src/engine/server/backup/state';
import { verifyBackup } from '../../../../src/engine/server/backup/verify';
import { openFiles } from '../../../../src/engine/server/files/service';
import {
  besidesLedger,
  entriesOf,
  giveRecoveryKey,
  hashOf,
  inDatabase,
} from '../../../support/backups';
import { PASSWORD, PHONES } from '../../../support/client';
import { runCommand } from '../../../support/command';
import { removeFolder, scratchFolder } from '../../../support/demoFolder';
import { startFakeBucket } from '../../../support/fakeBucket';
import { png, upload } from '../../../support/files';
import { locationForTest, onPostgres, startSite } from '../../../support/site';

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
    storage: { kind: 'disk', files: 6, error: null },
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
  expect(besidesLedger(readdirSync(folder)).sort()).toEqual([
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
    return besidesLedger(readdirSync(folder)).sort();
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

test('while a file is lost, backups still expire, but for the last one that holds it', async () => {
  const [picture, made] = [png(), []];
  async function nightly(day) {
    vi.setSystemTime(`2026-04-0${day}T02:00:00+08:00`);
    await site.runJob('backup').finally(() => vi.useRealTimers());
    made.push(basename((await lastRun()).file));
    return besidesLedger(readdirSync(folder)).sort();
  }
  const hash = await attachedPicture(picture);
  await nightly(1);
  await storage.remove(hash);
  await nightly(2);
  await nightly(3);
  expect(await nightly(4)).toEqual([made[0], made[2], made[3]]);
  await attachedPicture(picture);
  expect(await nightly(5)).toEqual(made.slice(3));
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

function plant(names, minutesOld = 0) {
  mkdirSync(folder, { recursive: true });
  const time = new Date(Date.now() - minutesOld * 60_000);
  for (const name of names) {
    writeFileSync(join(folder, name), '');
    utimesSync(join(folder, name), time, time);
  }
}

const noticesTitled = async (words) =>
  (await notices()).filter(({ title }) => title.includes(words));

test("a killed backup's partial file goes, and an upgrade's backup expires last", async () => {
  const [before, live] = [
    'oral-health-2020-01-01-020000-before-0004.tar.gz',
    'oral-health-2021-01-01-020000.tar.gz.0a1b2c3d.partial',
  ];
  plant(
    [before, 'yours.0a1b2c3d.partial', 'mine.0a1b2c3d.partial', `${before}.0a1b2c3d.partial`],
    11,
  );
  plant([live]);
  await site.query(
    `insert into backup (file, scheduled, seen_at) values ('${folder}/mine', false, now() - interval '1 hour')`,
  );
  await site.keeper.tidy();
  expect(besidesLedger(readdirSync(folder)).sort()).toEqual([
    before,
    live,
    'yours.0a1b2c3d.partial',
  ]);
  await site.runJob('backup');
  expect(besidesLedger(readdirSync(folder))).toContain(before);
  await site.runJob('backup');
  expect(besidesLedger(readdirSync(folder))).not.toContain(before);
});

test("backups in other servers' folders outdate those in this one", async () => {
  const [old, kept] = [2020, 2031].map((year) => `oral-health-${year}-01-01-020000.tar.gz`);
  await site.keeper.tidy();
  plant([old, kept]);
  await site.query(`insert into backup (file, scheduled, outcome)
    select '/other/oral-health-' || year || '-01-01-020000.tar.gz', true, 'succeeded' from generate_series(2031, 2032) as year`);
  await site.keeper.tidy();
  expect(besidesLedger(readdirSync(folder))).toEqual([kept]);
});

test('a filling disk is told once a day, and a backup leaves the last of it free', async () => {
  const space = vi.spyOn(disk, 'statfs');
  syncBuiltinESMExports();
  onTestFinished(() => syncBuiltinESMExports(space.mockRestore()));
  const leave = (percent) => space.mockResolvedValue({ bsize: 1e8, blocks: 100, bavail: percent });
  leave(50);
  await site.keeper.tidy();
  expect(await noticesTitled('磁盘空间不足')).toEqual([]);
  leave(9);
  await site.runJob('backup');
  await site.keeper.tidy();
  await site.keeper.tidy();
  expect(await noticesTitled('磁盘空间不足')).toHaveLength(1);
  expect((await root.get(STATUS)).server.disks).toMatchObject([{ free: 9e8, low: true }]);
  leave(4);
  await expect(site.runJob('backup')).rejects.toThrow('ENOSPC: a backup leaves');
  expect(besidesLedger(readdirSync(folder))).toEqual([expect.stringMatching(/gz$/)]);
});

const [KEY, BUCKET, DOWNLOAD] = ['key', 'bucket', 'download'].map((end) => `${BACK_UP}/${end}`);
const secret = await generateX25519Identity();
const publicKey = await identityToRecipient(secret);
const send = (method, path, body, client = root) =>
  client.call(method, path, { body: { password: PASSWORD, ...body } });
const bucketAt = (url, accessKey = 'right') => ({ url, accessKey, secretKey: 'hush' });

async function download(id) {
  const { url } = (await send('POST', DOWNLOAD, { id })).data;
  return Buffer.from(await (await fetch(site.url + url)).arrayBuffer());
}

test('a recovery key encrypts every backup, the earlier ones too, and only then may one leave', async () => {
  await site.runJob('backup');
  const plain = await lastRun();
  const bucket = await startFakeBucket();
  expect([plain.downloadable, await root.get(KEY)]).toEqual([false, null]);
  expect((await send('POST', DOWNLOAD, { id: plain.id })).code).toBe(404);
  expect((await send('PUT', BUCKET, bucketAt(bucket.url))).message).toContain('先生成恢复密钥');
  expect((await send('PUT', KEY, { publicKey: secret })).data.errors).toHaveProperty('publicKey');
  expect((await send('PUT', KEY, { publicKey })).code).toBe(200);
  const rival = await identityToRecipient(await generateX25519Identity());
  expect((await send('PUT', KEY, { publicKey: rival })).code).toBe(409);

  await site.keeper.tidy();
  expect(besidesLedger(readdirSync(folder))).toEqual([`${basename(plain.file)}.age`]);
  await site.runJob('backup');
  for (const { id, file, size, downloadable } of (await root.get(STATUS)).backups.recent.slice(
    0,
    2,
  )) {
    await expect(verifyBackup(file)).rejects.toThrow('is encrypted');
    await verifyBackup(file, [secret]);
    expect([size, downloadable]).toEqual([statSync(file).size, true]);
    expect((await download(id)).equals(readFileSync(file))).toBe(true);
  }
  const { id, file } = await lastRun();
  const { url } = (await send('POST', DOWNLOAD, { id })).data;
  for (const other of [
    url.split('?')[0],
    url.replace(basename(file), besidesLedger(readdirSync(folder)).sort()[0]),
  ]) {
    expect((await fetch(site.url + other)).status).toBe(404);
  }

  const areaAdmin = await site.signIn(PHONES.areaAdmin);
  expect((await areaAdmin.call('GET', KEY)).code).toBe(403);
  for (const [method, path, body] of [
    ['PUT', KEY, { publicKey: rival, replaces: publicKey }],
    ['PUT', BUCKET, bucketAt(bucket.url)],
    ['POST', `${BUCKET}/stop`, {}],
    ['POST', DOWNLOAD, { id }],
  ]) {
    expect((await send(method, path, body, areaAdmin)).code).toBe(403);
    const guessed = await send(method, path, { ...body, password: 'not-mine' });
    expect(guessed.data.errors).toHaveProperty('password');
  }
  const { list } = await root.get('/api/sys/log/operation/list', { resource: 'backup' });
  expect(list.map(({ action }) => action)).toEqual(['download', 'download', 'download', 'makeKey']);
  expect(await noticesTitled('生成了新的恢复密钥')).toMatchObject([{ body: publicKey }]);
});

test('backups are copied to a bucket that passed its trial, tried again, and expire there', async () => {
  const bucket = await startFakeBucket();
  const state = async () => (await root.get(STATUS)).backups.bucket;
  async function backUp() {
    await site.runJob('backup');
    await site.keeper.tidy();
    return basename((await lastRun()).file);
  }
  expect((await send('PUT', BUCKET, bucketAt('bucket'))).data.errors).toHaveProperty('url');
  expect((await send('PUT', BUCKET, bucketAt(bucket.url, 'wrong'))).message).toContain(
    '403 AccessDenied',
  );
  expect(await state()).toBeNull();
  await send('PUT', BUCKET, bucketAt(bucket.url));
  bucket.objects.set('theirs', '');
  const first = await backUp();
  expect(await state()).toMatchObject({ copy: 'succeeded', lastCopy: { name: first } });
  expect(JSON.stringify(await root.get(STATUS))).not.toContain('hush');

  bucket.refusesParts = true;
  const second = await backUp();
  expect(await state()).toMatchObject({ copy: 'failed', lastCopy: { name: first } });
  expect(await noticesTitled('复制到存储桶时出错')).toHaveLength(1);
  bucket.refusesParts = false;
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 11 * 60_000);
  await site.keeper.tidy();
  const third = await backUp();
  expect(besidesLedger([...bucket.objects.keys(), ...bucket.uploads.keys()])).toEqual([
    'theirs',
    second,
    third,
  ]);

  // As on a server that did not make it.
  const { id, file } = await lastRun();
  const whole = readFileSync(file);
  rmSync(file);
  expect((await download(id)).equals(whole)).toBe(true);

  await send('POST', `${BUCKET}/stop`);
  expect(await state()).toBeNull();
});

test.runIf(onPostgres)('a drill copies nothing, and a replaced site keeps its key', async () => {
  await send('PUT', BUCKET, bucketAt((await startFakeBucket()).url));
  await site.runJob('backup');
  const [drill, keyFile] = [await locationForTest({ empty: true }), join(scratch, 'key')];
  writeFileSync(keyFile, secret);
  const restore = [
    'restore',
    (await lastRun()).file,
    '--key',
    keyFile,
    ...drill.flags,
    '--replace',
  ];
  const kept = (name) => inDatabase(drill.options, (_, db) => recall(db, name));
  expect(await runCommand(restore)).toMatchObject({ status: 0 });
  expect(await kept('bucket')).toMatchObject({ paused: true });
  await inDatabase(drill.options, (_, db) => giveRecoveryKey(db, join(scratch, 'newer')));
  const newer = await kept('key');
  expect(await runCommand(restore)).toMatchObject({ status: 0 });
  expect(await kept('key')).toEqual(newer);
});

test.each([
  [['--backup-schedule', 'daily'], 'a cron pattern'],
  [['--backup-schedule', '0 0 31 2 *'], 'a cron pattern'],
  [['--backup-keep', '0'], 'from 1 to'],
])('serve refuses %j', async (flags, words) => {
  expect(
    await runCommand(['serve', '--port', '0', '--data', join(scratch, 'unused'), ...flags]),
  ).toEqual({
    status: 1,
    output: expect.stringContaining(words),
  });
});
