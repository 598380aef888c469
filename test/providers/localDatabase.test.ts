import 'fake-indexeddb/auto';
import { afterEach, expect, test } from 'vitest';
import { clearLocalDatabase, openLocalDatabase } from '../../src/engine/web/browser/localDatabase';
import { forgetUser } from '../../src/authProvider/leave';

const tables = { drafts: { key: 'id', index: 'school' } };
const first = { id: 1, school: '一小' };
const second = { id: 2, school: '二小' };

async function filled() {
  const database = await openLocalDatabase('exams', tables);
  await database.put('drafts', first);
  await database.put('drafts', second);
  return database;
}

afterEach(forgetUser);

test('keeps records by key, and finds them by index', async () => {
  const database = await filled();
  expect(await database.list('drafts', '二小')).toEqual([second]);
  await database.put('drafts', { id: 1, school: '二小' });
  await database.remove('drafts', 2);
  expect(await database.get('drafts', 2)).toBeUndefined();
  expect(await database.list('drafts')).toEqual([{ id: 1, school: '二小' }]);
  await clearLocalDatabase('exams');
  expect(await database.list('drafts')).toEqual([]);
});

test('a later version adds tables and keeps the records', async () => {
  await filled();
  const database = await openLocalDatabase('exams', { ...tables, notes: { key: 'name' } }, 2);
  await database.put('notes', { name: '备注' });
  expect(await database.get('notes', '备注')).toEqual({ name: '备注' });
  expect(await database.list('drafts')).toEqual([first, second]);
});

test('the next user finds it empty', async () => {
  await filled();
  forgetUser();
  expect(await (await openLocalDatabase('exams', tables)).list('drafts')).toEqual([]);
});

test('clearing one that is not open rejects with its name', async () => {
  await expect(clearLocalDatabase('other')).rejects.toThrow('数据库 other 不存在或未打开');
});
