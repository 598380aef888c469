// The guards around PGlite.
import fs from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../src/engine/server/database/connection';
import { openDurably } from '../../../src/engine/server/database/embedded/durable';
import { vacuum } from '../../../src/server/start';
import { runCommand } from '../../support/command';
import { copyOfDemo, removeFolder } from '../../support/demoFolder';

function demoFolder() {
  const data = copyOfDemo();
  onTestFinished(() => removeFolder(data));
  return data;
}

test('a second process is refused the folder', async () => {
  const data = demoFolder();
  const connection = await connect({ data });
  onTestFinished(connection.close);
  expect(await runCommand(['serve', '--port', '0', '--data', data])).toEqual({
    status: 1,
    output: `${data} is in use by another process. Stop that one, or give another --data folder.\n`,
  });
});

test('the event loop turns while a query runs', async () => {
  const connection = await connect({ data: demoFolder() });
  onTestFinished(connection.close);
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  await connection.db.execute(sql`select count(*) from generate_series(1, 2000000)`);
  clearInterval(timer);
  expect(turns).toBeGreaterThan(3);
});

test('rows that were read are not kept in memory', async () => {
  const { db, close } = await connect({ data: demoFolder() });
  onTestFinished(close);
  const before = process.memoryUsage.rss();
  for (let megabytes = 0; megabytes < 400; megabytes++) {
    await db.execute(sql`select repeat(repeat('x', 1000), 1000)`);
  }
  expect(process.memoryUsage.rss() - before).toBeLessThan(250e6);
});

test('the nightly job brings the planner up to date', async () => {
  const { db, close } = await connect({ data: demoFolder() });
  onTestFinished(close);
  await db.execute(sql`create table grown as select generate_series(1, 500)`);
  await vacuum.run({ db });
  const { rows } = await db.execute(sql`select reltuples from pg_class where relname = 'grown'`);
  expect(rows).toEqual([{ reltuples: 500 }]);
});

test('every commit reaches the disk', async () => {
  const database = await openDurably(join(demoFolder(), 'database'));
  onTestFinished(() => database.close());
  const fsync = vi.spyOn(fs, 'fsyncSync');
  for (let commit = 1; commit <= 5; commit++) {
    fsync.mockClear();
    await database.query("insert into setting values ($1, '')", [`test ${commit}`]);
    expect(fsync).toHaveBeenCalled();
  }
});
