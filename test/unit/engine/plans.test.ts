import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { literalNumber, run, runFor } from '../../../src/engine/server/database/statements';

test('pages that have used up their kept plans leave those of saves', async () => {
  const names = [];
  const prepareQuery = (_query, _fields, name) => {
    names.push(name);
    return { execute: async () => ({ rows: [] }) };
  };
  const db = { _: { session: { prepareQuery } } };
  for (let count = 0; count < 1000; count++) {
    await run(db, sql`select ${literalNumber(count)}`, 'pages');
  }
  await runFor(db, [1], sql`select 'a save'`);
  const [lastPage, save] = names.slice(-2);
  expect([lastPage, save]).toEqual([undefined, expect.any(String)]);
  expect(names.indexOf(save)).toBe(1000);
});
