// Upgrading a site that 0.1.0 wrote: it is backed up first, and survives being killed.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashOfFile, tableOfPart } from '../../src/engine/server/backup/archive';
import { readKeyFile } from '../../src/engine/server/backup/encryption';
import {
  listOfNames,
  loadPart,
  setSequences,
  tablesIn,
  withoutIndexesOrReferences,
} from '../../src/engine/server/backup/tables';
import { upgrade } from '../../src/engine/server/backup/upgrade';
import { verifyBackup } from '../../src/engine/server/backup/verify';
import { upload } from '../../src/engine/server/database';
import { migrateUpTo, migrationNames } from '../../src/engine/server/database/migrate';
import { besidesLedger, entriesOf, giveRecoveryKey, inDatabase } from '../support/backups';
import { Client, PHONES } from '../support/client';
import { ROOT, runCommand, serve } from '../support/command';
import { observe, releases } from '../support/releases';
import { locationForTest, onPostgres } from '../support/site';

const release = releases().find(({ name }) => name === '0.1.0');
const entries = await entriesOf(release.file);
const migrations = await migrationNames();

/** Not by `restore`, which would migrate it. `then` gets the site while it is open. */
async function siteOfRelease(then = async () => {}) {
  const site = await locationForTest({ empty: true });
  const manifest = JSON.parse(entries['backup.json']);
  await inDatabase(site.options, async (_, database) => {
    await migrateUpTo(database, manifest.migrations.length);
    await database.transaction(async (db) => {
      const types = await tablesIn(db);
      await db.execute(sql`truncate ${listOfNames(Object.keys(manifest.tables))}`);
      await withoutIndexesOrReferences(db, upload, async () => {
        for (const [name, content] of Object.entries(entries)) {
          const [table, hash] = [tableOfPart(name), hashOfFile(name)];
          if (table) {
            await loadPart(db, table, manifest.tables[table], types.get(table), String(content));
          } else if (hash) {
            const folder = join(site.options.data, 'files', hash.slice(0, 2));
            mkdirSync(folder, { recursive: true });
            writeFileSync(join(folder, hash), content);
          }
        }
      });
      await setSequences(db, manifest.sequences);
    });
    await then(database, site.options);
  });
  return { ...site, folder: join(site.options.data, 'backups') };
}

test('kill -9 during an upgrade leaves a site that starts and is whole, and its backup', async () => {
  const nightly = 'oral-health-2020-01-01-020000.tar.gz';
  const { flags, folder } = await siteOfRelease(async (db, options) => {
    const backupFolder = join(options.data, 'a file');
    writeFileSync(backupFolder, '');
    await expect(upgrade(db, { ...options, backupFolder })).rejects.toThrow(
      /^The site was not upgraded, because it could not be backed up first: .*a file.*\n.*--no-upgrade-backup/,
    );
  });
  mkdirSync(folder);
  writeFileSync(join(folder, nightly), '');
  const settings = [...flags, '--no-jobs', '--backup-keep', '1'];
  async function killAt(statement) {
    const env = { KILL_AT: statement, NODE_OPTIONS: `-r ${ROOT}test/support/killAt.cjs` };
    expect(await runCommand(['serve', '--port', '0', ...settings], { env })).toEqual({
      status: null,
      output: expect.stringMatching(/^Backing up to .* before the upgrade\n$/),
    });
    return readdirSync(folder).sort();
  }
  // While the backup lists its files, and then with every migration run but not committed.
  expect(await killAt('select distinct on')).toEqual([nightly, expect.stringMatching(/partial$/)]);
  const first = 'oral-health-2021-01-01-020000-before-0004.tar.gz';
  writeFileSync(join(folder, first), '');
  const [, , second] = await killAt(migrations.at(-1));

  const server = await serve(settings);
  onTestFinished(() => server.stop());
  expect(await observe(server.url, release.handles)).toMatchObject(release.seen);
  const root = await Client.signIn(server.url, PHONES.superAdmin);
  expect((await root.get('/api/fad/model/type/1')).letter).toMatch(/每颗牙只需几分钟。$/);
  const names = besidesLedger(readdirSync(folder)).sort();
  expect(names).toEqual([nightly, first, expect.stringMatching(/\d-before-0004\.tar\.gz$/)]);
  expect(names).not.toContain(second);
  const last = join(folder, names[2]);
  expect(await verifyBackup(last)).toMatchObject({ version: 1, migrations: release.migrations });
  const contents = (all) =>
    Object.entries(all)
      .filter(([name]) => /^(files|tables\/(?!backup\/))/.test(name))
      .map(([name, content]) => [name, String(content).split(/,?\n/).sort()]);
  expect(contents(await entriesOf(last))).toEqual(contents(entries));
});

test.runIf(onPostgres)(
  'once the old server has stopped, one of the new backs up, with the key',
  async () => {
    const quiet = vi.spyOn(console, 'error').mockReturnValue();
    onTestFinished(() => quiet.mockRestore());
    const { options, folder } = await siteOfRelease((db, { data }) =>
      giveRecoveryKey(db, join(data, 'key')),
    );
    // This is all that 0.1.0 does as it connects.
    const old = new pg.Client(options.databaseUrl);
    await old.connect();
    await old.query("select pg_advisory_lock_shared(hashtext('site'))");
    for (const upgradeBackup of [true, false]) {
      await expect(
        inDatabase(options, (_, db) => upgrade(db, { ...options, upgradeBackup })),
      ).rejects.toThrow('another version is using its database');
    }
    await old.end();
    await Promise.all([1, 2, 3].map(() => inDatabase(options, (_, db) => upgrade(db, options))));
    const names = readdirSync(folder);
    expect(names).toEqual([expect.stringMatching(/-before-0004\.tar\.gz\.age$/)]);
    const keys = await readKeyFile(join(options.data, 'key'));
    expect(await verifyBackup(join(folder, names[0]), keys)).toHaveProperty('tables.diagnose');
  },
);
