// The guards around PGlite.
import fs from 'node:fs';
import { join } from 'node:path';
import { protocol } from '@electric-sql/pglite';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inSnapshot } from '../../../src/engine/server/backup/snapshot';
import { connect } from '../../../src/engine/server/database/connection';
import { withCheckpoints } from '../../../src/engine/server/database/embedded/checkpoints';
import { openDurably } from '../../../src/engine/server/database/embedded/durable';
import { lockByProgram, lockFolder } from '../../../src/engine/server/database/embedded/lock';
import { vacuum } from '../../../src/engine/server/database/embedded/vacuum';
import { runCommand } from '../../support/command';
import { copyOfDemo, removeFolder, scratchFolder } from '../../support/demoFolder';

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

function emptyFolder() {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

test('the lock of 0.1.0 is taken over from a dead server, but not from a living one', async () => {
  const folder = emptyFolder();
  const former = join(folder, 'lock');
  fs.mkdirSync(former);
  const touch = (msAgo) => fs.utimesSync(former, new Date(), new Date(Date.now() - msAgo));
  touch(4000);
  const refused = lockFolder(folder);
  const living = setInterval(touch, 100, 0);
  await expect(refused.finally(() => clearInterval(living))).rejects.toThrow('is in use');
  touch(4900);
  const unlock = await lockFolder(folder);
  // This is how 0.1.0 would take it.
  expect(() => fs.rmdirSync(former)).toThrow('ENOTDIR');
  unlock();
  expect(fs.existsSync(former)).toBe(false);
});

test.runIf(process.platform === 'linux')('the lock for systems without the binary holds', () => {
  const path = join(emptyFolder(), 'in-use');
  const [first, second] = [fs.openSync(path, 'a'), fs.openSync(path, 'a')];
  expect([lockByProgram(first), lockByProgram(second)]).toEqual([true, false]);
  fs.closeSync(first);
  expect(lockByProgram(second)).toBe(true);
  fs.closeSync(second);
});

test('the log stays small, even within one transaction, and loses its spare segments', async () => {
  const data = demoFolder();
  const log = join(data, 'database/pg_wal');
  const spare = join(log, '0000000100000000000000F0');
  fs.writeFileSync(spare, 'old records');
  const { db, close } = await connect({ data });
  onTestFinished(close);
  expect(fs.existsSync(spare)).toBe(false);
  const position = async () =>
    (await db.execute(sql`select pg_current_wal_insert_lsn() - '0/0' as at`)).rows[0].at;
  const start = await position();
  let most = 0;
  await db.transaction(async (transaction) => {
    for (let step = 0; step < 20; step++) {
      await transaction.execute(
        sql`select pg_logical_emit_message(true, '', repeat('x', 8000000))`,
      );
      most = Math.max(most, fs.readdirSync(log).filter((name) => name.length === 24).length);
    }
  });
  expect((await position()) - start).toBeGreaterThan(9 * 2 ** 24);
  expect(most).toBeLessThanOrEqual(8);
});

test('a checkpoint that is due by size lets those who waited for a transaction go first', async () => {
  const folder = join(demoFolder(), 'database');
  const database = await openDurably(folder);
  onTestFinished(() => database.close());
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const answer = await withCheckpoints(database, folder);
  const lastAfter = async (ms, statement) => {
    clock.mockReturnValue(ms);
    await answer(protocol.serialize.query(statement));
    return (await database.query('select checkpoint_lsn from pg_control_checkpoint()')).rows;
  };
  const first = await lastAfter(1, 'begin');
  await lastAfter(1500, "select pg_logical_emit_message(true, '', repeat('x', 60000000))");
  await lastAfter(1600, 'commit');
  expect(await lastAfter(2400, 'select')).toEqual(first);
  expect(await lastAfter(2600, 'select')).not.toEqual(first);
});

test('a checkpoint comes every five minutes, and a transaction hears if it fails', async () => {
  const folder = join(demoFolder(), 'database');
  const database = await openDurably(folder);
  onTestFinished(() => database.close());
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const answer = await withCheckpoints(database, folder);
  const last = async () => (await database.query('select * from pg_control_checkpoint()')).rows;
  const runAt = async (minutes, statement) => {
    clock.mockReturnValue(minutes * 60_000);
    return String(await answer(protocol.serialize.query(statement)));
  };
  const first = await last();
  await runAt(4, "insert into setting values ('a', '')");
  expect(await last()).toEqual(first);
  await runAt(5, 'select');
  expect(await last()).not.toEqual(first);

  // The checkpoint's first write is then of this row's page, not of the log.
  await runAt(6, "insert into setting values ('b', '')");
  await runAt(6, 'begin');
  const full = vi.spyOn(fs, 'writeSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  onTestFinished(() => full.mockRestore());
  expect(await runAt(10, 'select')).toMatch('No space left on device');
  await runAt(10, 'rollback');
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

test('the nightly job brings the planner up to date, and waits for a backup', async () => {
  const { db, close } = await connect({ data: demoFolder() });
  onTestFinished(close);
  await db.execute(sql`create table grown as select generate_series(1, 500)`);
  let tidying = Promise.resolve();
  await inSnapshot(db, {
    begin: async () => {},
    async read() {
      tidying = vacuum.run({ db, signal: new AbortController().signal });
      // Turns enough for it to rewrite a table, which would fail the snapshot.
      for (let turn = 0; turn < 20; turn++) {
        await db.execute(sql`select`);
      }
    },
  });
  await tidying;
  const { rows } = await db.execute(sql`select reltuples from pg_class where relname = 'grown'`);
  expect(rows).toEqual([{ reltuples: 500 }]);
});

test('the nightly job clears away what a stopped backup has set aside', async () => {
  const data = demoFolder();
  const first = await connect({ data });
  const stopped = inSnapshot(first.db, {
    begin: async () => {},
    async read() {
      await first.db.execute(sql`update child set name = '改名'`);
      await first.close();
    },
  });
  await expect(stopped).rejects.toThrow('Failed query');
  const { db, close } = await connect({ data });
  onTestFinished(close);
  const triggers = () => db.$count(sql`pg_trigger`, sql`tgname = 'snapshot'`);
  expect(await triggers()).toBeGreaterThan(0);
  // Meanwhile they hinder neither a save nor a migration.
  await db.execute(
    sql`update child set name = '再改'; alter table child alter version type bigint`,
  );
  await vacuum.run({ db, signal: new AbortController().signal });
  expect(await triggers()).toBe(0);
  expect(await db.$count(sql`pg_class`, sql`relname = 'former'`)).toBe(0);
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
