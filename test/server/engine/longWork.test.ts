// Long work lets other calls through, and still acts on one state of the database.
import { expect, test } from 'vitest';
import { inSnapshot } from '../../../src/engine/server/backup/snapshot';
import { tablesIn } from '../../../src/engine/server/backup/tables';
import { startProgramme } from '../../support/programme';
import { onPostgres } from '../../support/site';

const { site, admin, newModel, newCase } = await startProgramme();

/** The sorted rows of some tables. `meanwhile` runs after each part. */
async function snapshotOf(names, meanwhile = async (_table) => {}) {
  const found = {};
  await inSnapshot(site.db, {
    begin: tablesIn,
    async read(tables, parts) {
      for (const name of names) {
        found[name] = [];
        for await (const part of parts(name, [...tables.get(name).keys()])) {
          found[name].push(...JSON.parse(part).map((row) => JSON.stringify(row)));
          await meanwhile(name);
        }
        found[name].sort();
      }
    },
  });
  return found;
}

test("a backup's snapshot holds one moment, while saves go on", async () => {
  const model = await newModel();
  const [edited, deleted] = [await newCase(model), await newCase(model)];
  await site.query(String.raw`
    insert into setting select 'many ' || n, repeat(E'"(\\,', 20) from generate_series(1, 3500) as n`);
  const names = ['setting', 'diagnose', 'child', 'tally'];
  const before = await snapshotOf(names);
  expect(before.setting.length).toBe((await site.query('select from setting')).length);
  let turns = 0;
  const during = await snapshotOf(names, async (table) => {
    if (table === 'setting' && ++turns === 1) {
      await admin.change('/api/fad/diagnose', edited.id, { note: '改过' });
      await admin.delete(`/api/fad/diagnose/${deleted.id}`);
      await newCase(model);
      await site.query("delete from setting where name like 'many %3'");
      await site.query("update setting set value = 'once' where name like 'many %1'");
      await site.query("update setting set name = name || '!' where name like 'many %1'");
      await site.query("update setting set value = null where name like 'many %'").catch(() => {});
      // New rows may now take the places of the deleted ones.
      await site.query('vacuum setting');
      await site.query("insert into setting select 'more ' || n, n from generate_series(1, 900) n");
    }
  });
  expect(turns).toBe(4);
  expect(during).toEqual(before);
  expect((await snapshotOf(names)).diagnose).not.toEqual(before.diagnose);
  expect(await site.query("select from pg_trigger where tgname = 'snapshot'")).toEqual([]);
});

test.skipIf(onPostgres)(
  'a snapshot that has lost its moment fails, and keeps nothing',
  async () => {
    const rewriting = snapshotOf(['setting'], () => site.query('vacuum full job'));
    await expect(rewriting).rejects.toThrow('a table rewritten');
    const restarted = snapshotOf(['job'], async () => {
      await site.query('reset snapshot.moment');
      await site.query("update setting set value = 'twice' where name like 'more %'");
      expect(await site.query('select from snapshot.former')).toEqual([]);
    });
    await expect(restarted).rejects.toThrow('restarted');
    expect(await site.query("select from pg_namespace where nspname = 'snapshot'")).toEqual([]);
  },
);
