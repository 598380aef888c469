import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { s3StorageFrom } from '../../src/engine/server/files/storage';
import { newKey } from '../../src/features/system/web/newKey';
import { besidesLedger, digestsAt, entriesOf, filesAt, hashOf } from '../support/backups';
import { Client, PASSWORD, PHONES } from '../support/client';
import { runCommand } from '../support/command';
import { upload } from '../support/files';
import { observe, releases } from '../support/releases';
import { findProgram } from './support/programs';
import { startSeaweed } from './support/seaweed';
import { emptyPostgres, newFolder, running } from './support/sites';

const seaweed = await startSeaweed();
afterAll(() => seaweed.remove());

test('a site with no options copies a backup of several parts to a bucket, and age opens it', async () => {
  const env = await seaweed.createBucket('copies');
  const [data, folder, key] = [newFolder(), newFolder(), newKey('a test')];
  const root = await Client.signIn(
    (await running(['--demo', '--data', data])).url,
    PHONES.superAdmin,
  );
  const content = randomBytes(20_000_000);
  await upload(root, content);
  await root.put('/api/system/backup/key', { publicKey: key.publicKey, password: PASSWORD });
  const backups = async () => (await root.get('/api/system/status')).backups;
  const patience = { timeout: 120_000, interval: 500 };
  await expect.poll(backups, patience).toMatchObject({ lastSuccess: { outcome: 'succeeded' } });
  await root.put('/api/system/backup/bucket', {
    url: env.ORAL_HEALTH_S3_URL,
    accessKey: env.ORAL_HEALTH_S3_ACCESS_KEY,
    secretKey: env.ORAL_HEALTH_S3_SECRET_KEY,
    password: PASSWORD,
  });
  await expect.poll(backups, patience).toMatchObject({ bucket: { copy: 'succeeded' } });
  const { bucket, lastSuccess } = await backups();
  expect(besidesLedger(await seaweed.namesIn('copies'))).toEqual([bucket.lastCopy.name]);
  expect(lastSuccess.file).toBe(join(data, 'backups', bucket.lastCopy.name));

  const [copy, keyFile, opened] = ['copy', 'key', 'opened'].map((name) => join(folder, name));
  writeFileSync(copy, await buffer(await s3StorageFrom(env).read(bucket.lastCopy.name)));
  writeFileSync(keyFile, key.file);
  execFileSync(findProgram('age', "Debian's age"), ['-d', '-i', keyFile, '-o', opened, copy]);
  expect((await entriesOf(opened))[`files/${hashOf(content)}`].equals(content)).toBe(true);
});

// Last, since it stops the bucket's service.
test('a site moves from the embedded database and a disk to PostgreSQL and S3, and back', async () => {
  const env = await seaweed.createBucket('site');
  const [small, large, folder] = [{ data: newFolder() }, await emptyPostgres(), newFolder()];
  const expectToRun = async (args, options) =>
    expect(await runCommand(args, options)).toMatchObject({ status: 0 });
  const release = releases().at(-1);
  await expectToRun(['restore', release.file, '--data', small.data]);
  const [digests, files] = [await digestsAt(small), filesAt(small)];

  await expectToRun(['backup', join(folder, 'out'), '--data', small.data]);
  await expectToRun(['restore', join(folder, 'out'), ...large.flags], { env });
  expect(await digestsAt(large.options)).toEqual(digests);
  expect((await seaweed.namesIn('site')).sort()).toEqual(files);
  expect(existsSync(join(large.options.data, 'files'))).toBe(false);

  await expectToRun(['backup', join(folder, 'back'), ...large.flags], { env });
  await expectToRun(['restore', join(folder, 'back'), '--data', small.data, '--replace']);
  expect([await digestsAt(small), filesAt(small)]).toEqual([digests, files]);

  // The files alone move, and the database stays where it is.
  const second = await seaweed.createBucket('second');
  await expectToRun(['restore', join(folder, 'out'), '--data', small.data, '--replace'], {
    env: second,
  });
  expect([(await seaweed.namesIn('second')).sort(), filesAt(small)]).toEqual([files, files]);

  const server = await running([...large.flags, '--no-jobs'], { env });
  expect(await observe(server.url, release.handles)).toMatchObject(release.seen);

  // A bucket that lacks a file is told apart from one that is away.
  await s3StorageFrom(env).remove(release.seen.file);
  const backUp = async (name) =>
    (await runCommand(['backup', join(folder, name), ...large.flags], { env })).output;
  expect(await backUp('lacking')).toMatch(/^Wrote .*\n.*damaged there: 1/);
  await seaweed.stop();
  expect(await backUp('away')).toMatch(/^No backup was made. The file storage is unavailable/);
});
