import { HttpResponse } from 'msw';
import { describe, expect, test } from 'vitest';
import { answerWith, ok, openPage, refuse } from './harness';

const API = '/api/sys/hospital';
const row = { id: 7, version: 3, name: '市口腔医院' };
const listing = {
  pagination: { page: 2, perPage: 20 },
  sort: { field: 'name', order: 'ASC' },
  filter: { keyword: '口腔', grade: [1, 2], regionCode: '' },
};
const listQuery = { page: '2', perPage: '20', keyword: '口腔', grade: '1,2' };

describe('reading', () => {
  test('getList, getManyReference and lookups send paging, order and filters', async () => {
    const { dataProvider } = await openPage();
    const calls = answerWith(() => ok({ list: [row], total: 21 }));
    const reference = { target: 'institutionId', id: 5, sort: { field: 'id', order: 'DESC' } };
    const answers = [
      await dataProvider.getList('hospital', listing),
      await dataProvider.getManyReference('hospital', { ...listing, ...reference }),
      await dataProvider.getList('hospital', { ...listing, meta: { lookup: true, wide: true } }),
    ];
    expect(answers).toEqual(Array(3).fill({ data: [row], total: 21 }));
    expect(calls.map(({ line, query }) => [line, query])).toEqual([
      [`GET ${API}/list`, { ...listQuery, order: '+name' }],
      [`GET ${API}/list`, { ...listQuery, order: '-id', institutionId: '5' }],
      [`GET ${API}/lookup`, { ...listQuery, wide: 'true' }],
    ]);
  });

  test('getOne keeps an id from the address bar inside its path segment', async () => {
    const { dataProvider } = await openPage();
    const calls = answerWith(() => ok(row));
    expect(await dataProvider.getOne('hospital', { id: 7 })).toEqual({ data: row });
    await dataProvider.getOne('hospital', { id: '../doctor/1' });
    expect(calls.map(({ line }) => line)).toEqual([`GET ${API}/7`, `GET ${API}/..%2Fdoctor%2F1`]);
  });

  test('getMany gives every row, in pages that the server accepts', async () => {
    const { dataProvider } = await openPage();
    const calls = answerWith(({ query }) =>
      ok({ list: query.ids.split(',').map((id) => ({ id: Number(id) })) }),
    );
    const ids = Array.from({ length: 501 }, (_, index) => index + 1);
    const { data } = await dataProvider.getMany('hospital', { ids });
    expect(data.map(({ id }) => id)).toEqual(ids);
    expect(await dataProvider.getMany('hospital', { ids: [] })).toEqual({ data: [] });
    expect(calls.map(({ query }) => query.perPage)).toEqual(['500', '1']);
  });
});

describe('writing', () => {
  test('sends fields, version and request id, and tells listeners', async () => {
    const { dataProvider, onWrite } = await openPage();
    const calls = answerWith(() => ok(row));
    const written = [];
    onWrite((resource) => written.push(resource));
    const meta = { requestId: 'request-1' };
    const answers = [
      await dataProvider.create('hospital', { data: { name: '甲', names: {} }, meta }),
      await dataProvider.update('hospital', { id: 7, data: { name: '乙' }, previousData: row }),
      await dataProvider.update('hospital', { id: 7, data: { version: 2 }, previousData: row }),
      await dataProvider.delete('hospital', { id: 7, meta }),
      await dataProvider.runAction('doctor', 4, 'resetPassword'),
    ];
    expect(answers).toEqual(Array(5).fill({ data: row }));
    const requestId = expect.stringMatching(/^[0-9a-f]{32}$/);
    expect(calls.map(({ line, query, body }) => [line, body ?? query])).toEqual([
      [`POST ${API}`, { name: '甲', ...meta }],
      [`PUT ${API}/7`, { name: '乙', version: 3, requestId }],
      [`PUT ${API}/7`, { version: 2, requestId }],
      [`DELETE ${API}/7`, meta],
      ['POST /api/sys/doctor/4/resetPassword', { requestId }],
    ]);
    expect(written).toEqual(['hospital', 'hospital', 'hospital', 'hospital', 'doctor']);
  });

  test("puts field errors where react-admin's forms look, and tells no listener", async () => {
    const { dataProvider, onWrite } = await openPage();
    const errors = { name: '名称重复' };
    answerWith(() => refuse(409, '名称重复', { errors }));
    const written = [];
    onWrite((resource) => written.push(resource));
    await expect(dataProvider.create('hospital', { data: row })).rejects.toMatchObject({
      status: 409,
      body: { errors },
    });
    expect(written).toEqual([]);
  });

  test('updateMany writes each row at its own version, under its own request id', async () => {
    const { dataProvider } = await openPage();
    const calls = answerWith(({ line }) => ok({ version: Number(line.at(-1)) * 10 }));
    const params = { ids: [1, 2], data: { enabled: false }, meta: { requestId: 'request' } };
    expect(await dataProvider.updateMany('hospital', params)).toEqual({ data: [1, 2] });
    expect(calls.filter(({ body }) => body).map(({ line, body }) => [line, body])).toEqual([
      [`PUT ${API}/1`, { enabled: false, version: 10, requestId: 'request-1' }],
      [`PUT ${API}/2`, { enabled: false, version: 20, requestId: 'request-2' }],
    ]);
  });

  test('deleteMany goes on past a refused row, and reports what was and was not done', async () => {
    const { dataProvider, shown } = await openPage();
    answerWith(({ line }) => (/[24]$/.test(line) ? refuse(409, '仍有医生') : ok(row)));
    expect(await dataProvider.deleteMany('hospital', { ids: [5, 6] })).toEqual({ data: [5, 6] });
    await expect(dataProvider.deleteMany('hospital', { ids: [1, 2, 3, 4] })).rejects.toMatchObject({
      done: [1, 3],
    });
    expect(shown()).toEqual(['warning: 已删除 2 条，2 条未删除：仍有医生']);
  });

  test('deleteMany stops when the network dies, and does not claim to know that row', async () => {
    const { dataProvider } = await openPage();
    const calls = answerWith(({ line }) => (line.endsWith('1') ? ok(row) : HttpResponse.error()));
    await expect(dataProvider.deleteMany('hospital', { ids: [1, 2, 3, 4] })).rejects.toThrow(
      '已删除 1 条，2 条未删除，1 条结果未知：无法连接服务器',
    );
    expect(calls).toHaveLength(2);
  });
});

test('an action or deletion whose answer was lost is asked for again under the same id', async () => {
  const { dataProvider } = await openPage();
  let reachable = false;
  const calls = answerWith(() => (reachable ? ok({ id: 7 }) : HttpResponse.error()));
  const run = (action) => dataProvider.runAction('activity', 7, action).catch(() => undefined);
  const remove = () => dataProvider.delete('school', { id: 7 }).catch(() => undefined);
  await run('publish');
  await remove();
  reachable = true;
  await run('publish');
  await remove();
  await run('publish');
  // A write of another kind in between makes the same action a new one.
  reachable = false;
  await run('publish');
  await run('withdraw');
  await run('publish');
  const ids = calls.map(({ body, query }) => (body ?? query).requestId);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 0, 1, 4, 5, 6, 7]);
});
