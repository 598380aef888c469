import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { s3StorageFrom } from '../../src/engine/server/files/storage';
import { digestsAt, filesAt } from '../support/backups';
import { runCommand } from '../support/command';
import { observe, releases } from '../support/releases';
import { startSeaweed } from './support/seaweed';
import { emptyPostgres, newFolder, running } from './support/sites';

test('a site moves from the embedded database and a disk to PostgreSQL and S3, and back', async () => {
  const seaweed = await startSeaweed();
  onTestFinished(() => seaweed.remove());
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
