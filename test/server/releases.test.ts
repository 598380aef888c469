// A site that any release wrote must open in this one. A failure here is mended in the product, or
// by a new migration: never by storing a released fixture again.
import { describe, expect, onTestFinished, test } from 'vitest';
import { knownMigrations } from '../../src/engine/server/database/migrate';
import { inDatabase } from '../support/backups';
import { Client, PHONES } from '../support/client';
import { runCommand, serve } from '../support/command';
import { FOLDER_FORMAT, keysIn, observe, releases } from '../support/releases';
import { locationForTest, onPostgres } from '../support/site';

describe.each(releases())('the site of $name', (release) => {
  test('has migrations that nobody has edited since', async () => {
    const known = await knownMigrations();
    expect(known.slice(0, release.migrations.length)).toMatchObject(release.migrations);
  });

  test('is restored, shows what it showed then, and takes new rows', async () => {
    const { flags, options } = await locationForTest({ empty: true });
    expect(await runCommand(['restore', release.file, ...flags])).toEqual({
      status: 0,
      output: expect.stringMatching(/^Restored .* Files: 4\.\nFound no ledger of this site\./),
    });
    expect(await inDatabase(options, keysIn)).toEqual(release.keys);

    const server = await serve([...flags, '--no-jobs']);
    onTestFinished(() => server.stop());
    expect(await observe(server.url, release.handles)).toMatchObject(release.seen);
    const admin = await Client.signIn(server.url, PHONES.hospitalAdmin);
    const school = await admin.post('/api/sys/school', {
      name: '新校',
      type: 2,
      regionCode: '330106',
    });
    expect(school.id).toBeGreaterThan(release.seen.totals['sys/school']);
  });
});

// If a new PGlite fails this, it cannot open any site's folder, and an upgrade needs a way across.
test.skipIf(onPostgres)(
  "the embedded database still opens every release's data folder",
  async () => {
    const { options } = await locationForTest();
    const [format] = await inDatabase(options, (query) => query(FOLDER_FORMAT));
    for (const { folderFormat, name } of releases()) {
      expect(format, name).toEqual(folderFormat);
    }
  },
);
