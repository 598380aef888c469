import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/engine/server/database/connection';
import { setUp } from '../../src/server/setUp';
import { locationForTest } from '../support/site';

test('required dictionaries are filled once, and only where they are empty', async () => {
  const { db, close } = await connect((await locationForTest({ empty: true })).options);
  onTestFinished(close);
  const run = async (statement) => (await db.execute(sql.raw(statement))).rows;
  const afterStart = async () => {
    await setUp(db, false);
    const [counts] = await run(
      'select (select count(*)::int from skills) skills, (select count(*)::int from category) categories',
    );
    return counts;
  };
  expect(await afterStart()).toEqual({ skills: 8, categories: 4 });

  await run('delete from skills');
  await run(`delete from category where name <> '饮食习惯'`);
  expect(await afterStart()).toEqual({ skills: 0, categories: 1 });

  // As a site of 0.1.0 arrives.
  await run(`delete from setting where name like 'starting %'`);
  expect(await afterStart()).toEqual({ skills: 8, categories: 1 });
});
