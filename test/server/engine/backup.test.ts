// `backup` and `restore`, as an operator runs them.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { verifyBackup } from '../../../src/engine/server/backup/verify';
import {
  archiveOf,
  digestsAt,
  entriesOf,
  filesAt,
  hashOf,
  inDatabase,
} from '../../support/backups';
import { Client, PHONES } from '../../support/client';
import { runCommand, serve } from '../../support/command';
import { removeFolder, scratchFolder } from '../../support/demoFolder';
import { png, upload } from '../../support/files';
import { locationForTest, newLocation, onPostgres } from '../../support/site';

const folder = scratchFolder();
const FILE = join(folder, 'site.tar.gz');
const source = await newLocation();
const picture = png(300);
let entries;

const refusal = (words) => ({ status: 1, output: expect.stringMatching(words) });

async function whileServing({ flags }, work) {
  const server = await serve([...flags, '--no-jobs']);
  return work(await Client.signIn(server.url, PHONES.superAdmin)).finally(() => server.stop());
}

beforeAll(async () => {
  await whileServing(source, async (root) => {
    await root.change('/api/sys/hospital', 1, { licences: [await upload(root, picture)] });
  });
  await inDatabase(source.options, (query) =>
    query(String.raw`
      -- A restore would end the first and hold the second.
      delete from session;
      update message set status = 'cancelled' where status = 'scheduled';
      insert into setting values ('odd', E'"\\N\t\r\n𠮷'''), ('empty', ''), ('word', 'null');
      insert into setting select 'many ' || n, n from generate_series(1, 2500) as n;
      insert into audit (actor, resource, row_id, action, changes)
        values ('', 'school', 0, 'update', 'null'), ('', 'school', 0, 'update', '{"a": 0.10000000000000000001}')`),
  );
  await runCommand(['backup', FILE, ...source.flags]);
  entries = await entriesOf(FILE);
});

afterAll(async () => {
  await source.remove();
  removeFolder(folder);
});

test('a restored site equals its source in every table, sequence, index and file', async () => {
  expect(statSync(FILE).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(['site.tar.gz']);
  const target = await locationForTest({ empty: true });
  expect(await runCommand(['restore', FILE, ...target.flags])).toMatchObject({ status: 0 });
  expect(await digestsAt(target.options)).toEqual(await digestsAt(source.options));
  expect(filesAt(target.options)).toEqual(filesAt(source.options));
  expect(filesAt(target.options)).toContain(hashOf(picture));
  const runs = (query) => query('select scheduled, outcome, size::int from backup');
  expect(await inDatabase(source.options, runs)).toEqual([
    { scheduled: false, outcome: 'succeeded', size: statSync(FILE).size },
  ]);
  expect(await inDatabase(target.options, runs)).toEqual([]);
});

test('backup refuses to overwrite a file, and a location that holds no site', async () => {
  const before = readFileSync(FILE);
  expect(await runCommand(['backup', FILE, ...source.flags])).toEqual(refusal('exists already'));
  expect(readFileSync(FILE).equals(before)).toBe(true);
  const [file, mistyped] = [join(folder, 'new.tar.gz'), join(folder, 'mistyped')];
  for (const flags of [['--data', mistyped], (await locationForTest({ empty: true })).flags]) {
    // Had the first made an empty site there, the second would back it up.
    for (const command of [
      ['reset-password', '12800000001'],
      ['backup', file],
    ]) {
      expect(await runCommand([...command, ...flags])).toEqual(refusal('holds no site'));
    }
  }
  expect(await runCommand(['backup', join(mistyped, 'a'), ...source.flags])).toEqual(
    refusal('does not exist'),
  );
  expect([file, mistyped].filter(existsSync)).toEqual([]);
});

const withManifest = (change) => ({
  ...entries,
  'backup.json': JSON.stringify({ ...JSON.parse(entries['backup.json']), ...change }),
});

test('a spoilt or foreign file is refused by its cause, before anything is touched', async () => {
  const whole = readFileSync(FILE);
  const flipped = (at) => whole.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const { migrations } = JSON.parse(entries['backup.json']);
  const spoilt = [
    ['is cut short', whole.subarray(0, whole.length / 2)],
    ['is cut short', whole.subarray(0, -1)],
    ['is cut short', Buffer.alloc(0)],
    ['is cut short', gunzipSync(whole).subarray(0, -5000)],
    ['is damaged', flipped(Math.floor(whole.length / 4))],
    ['is damaged', flipped(whole.length - 6)],
    ['is not a backup', png()],
    ['is not a backup', gzipSync('select 1;\n'.repeat(200))],
    ['is not a backup', { 'package.json': '{}' }],
    ['is not a backup', withManifest({ format: 'another' })],
    ['parts are missing', { ...entries, 'tables/setting/000002.json': undefined }],
    ['parts are missing', { ...entries, 'end.json': undefined }],
    ['does not match its checksum', { ...entries, [`files/${hashOf(picture)}`]: png() }],
    ['a later version', withManifest({ version: 2, tables: 'of a new shape' })],
    [
      '9999_next.sql.* a later version',
      withManifest({ migrations: [...migrations, { name: '9999_next.sql', checksum: '' }] }),
    ],
    [
      '0001_initial.sql that differs',
      withManifest({ migrations: [{ ...migrations[0], checksum: '' }] }),
    ],
  ];
  const [file, data] = [join(folder, 'spoilt'), join(folder, 'untouched')];
  const restore = () => runCommand(['restore', file, '--data', data, '--replace']);
  for (const [words, content] of spoilt) {
    await (content instanceof Uint8Array ? writeFileSync(file, content) : archiveOf(file, content));
    await expect(verifyBackup(file)).rejects.toThrow(new RegExp(`^${file} .*${words}`));
    rmSync(file);
  }
  expect(await restore()).toEqual(refusal('cannot be read: ENOENT'));
  writeFileSync(file, whole.subarray(0, -1));
  expect(await restore()).toEqual(refusal('is cut short.*Nothing was changed.\n$'));
  expect(existsSync(data)).toBe(false);
});

test('a backup that was gunzipped restores the same, and one packed again says how to pack it', async () => {
  const [loose, file] = [scratchFolder(), join(folder, 'handled')];
  const tar = (...args) => execFileSync('tar', ['-C', loose, ...args]);
  tar('-xzf', FILE);
  for (const names of ['.', 'tables backup.json', 'backup.json files tables end.json']) {
    tar('-czf', file, ...names.split(' '));
    await expect(verifyBackup(file)).rejects.toThrow(
      /packed again.* backup.json tables files end.json"/,
    );
  }
  tar('-cf', file, 'backup.json', 'tables', 'files', 'end.json');
  removeFolder(loose);
  const target = await locationForTest({ empty: true });
  expect(await runCommand(['restore', file, ...target.flags])).toMatchObject({ status: 0 });
  expect(await digestsAt(target.options)).toEqual(await digestsAt(source.options));
  expect(filesAt(target.options)).toEqual(filesAt(source.options));
});

test('a site is replaced only when asked, with no server running, and whole or not at all', async () => {
  const target = await locationForTest();
  const restore = (file, ...more) => runCommand(['restore', file, ...target.flags, ...more]);
  const own = png();
  await whileServing(target, async (root) => {
    await upload(root, own);
    expect(await restore(FILE, '--replace')).toEqual(
      refusal(onPostgres ? 'Stop them all' : 'is in use'),
    );
  });
  const before = await digestsAt(target.options);
  expect(await restore(FILE)).toEqual(refusal('holds a site already.*--replace'));
  const orphans = await archiveOf(join(folder, 'orphans'), {
    ...entries,
    'tables/school/000001.json': '[]',
  });
  expect(await restore(orphans, '--replace')).toEqual(
    refusal('^Nothing was restored.*foreign key'),
  );
  expect(await digestsAt(target.options)).toEqual(before);
  expect(filesAt(target.options)).toContain(hashOf(own));

  expect(await restore(FILE, '--replace')).toMatchObject({ status: 0 });
  expect(await digestsAt(target.options)).toEqual(await digestsAt(source.options));
  expect(filesAt(target.options)).toEqual(filesAt(source.options));
});

test.runIf(onPostgres)("another program's database is never replaced", async () => {
  const { flags, options } = await locationForTest({ empty: true });
  await inDatabase(options, (query) => query('create table migration (id integer)'));
  expect(await runCommand(['restore', FILE, ...flags, '--replace'])).toEqual(
    refusal("another program's tables"),
  );
});

test("a lost file is reported, an operator's own table is named, and the rest is restored", async () => {
  const [site, file] = [await locationForTest(), join(folder, 'odd.tar.gz')];
  await whileServing(site, async (root) => {
    await root.change('/api/sys/hospital', 1, { licences: [await upload(root, picture)] });
  });
  const hash = hashOf(picture);
  writeFileSync(join(site.options.data, 'files', hash.slice(0, 2), hash), 'rot');
  await inDatabase(site.options, (query) =>
    query('create table "My copy" as select * from school; alter table school add mine text'),
  );
  expect(await runCommand(['backup', file, ...site.flags])).toEqual(
    refusal(new RegExp(`^Wrote .*\n.*damaged there: 1\nHospital 1: files/${hash}\n`)),
  );
  expect(await runCommand(['restore', file, ...site.flags, '--replace'])).toEqual({
    status: 0,
    output: expect.stringMatching(/Files: 3\.\nLeft out.*: My copy, school\.mine\n.*lacks: 1\./),
  });
});
