// The census and the cursor against the plain thing: every case read whole, filtered and sorted here.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { censusFields } from '../../../src/engine/core/large';
import { retakeCensuses } from '../../../src/engine/server/database/census';
import { readAll, systemPrincipal } from '../../../src/engine/server/gateway';
import { orderSql } from '../../../src/engine/server/gateway/sorting';
import { caseResource } from '../../../src/resources/case';
import { rosterCsv, uploadRoster } from '../../support/children';
import { CASES, molars, SEALED, startProgramme } from '../../support/programme';

const LIST = `${CASES}/list`;
const world = await startProgramme();

function census() {
  return world.site.query('select row::text from diagnose_census as row order by 1');
}

beforeAll(async () => {
  const { newModel, newCase, exam, admin, doctor } = world;
  // Added in turns, so that the models' ids interleave as those of a clinic's appointments do.
  const models = [await newModel(), await newModel({ year: 2019 }), await newModel({ year: 2018 })];
  const cases = [];
  for (let turn = 0; turn < 24; turn++) {
    const values = { className: [null, '1', '2', '3'][turn % 4], grade: turn % 5 ? 2 : null };
    cases.push(await newCase(models[turn % 3], values));
  }
  await Promise.all([
    ...cases.slice(0, 9).map(({ id }) => doctor.change(CASES, id, exam({ teeth: molars(SEALED) }))),
    ...cases.slice(20).map(({ id }) => admin.delete(`${CASES}/${id}`)),
    ...models.map((model) => newCase(model, { name: '欧阳Ab' })),
  ]);
});

test('writes made at once leave the census equal to a fresh one', async () => {
  const kept = await census();
  await world.site.db.transaction(retakeCensuses);
  expect(kept).toEqual(await census());
  expect(kept.length).toBeGreaterThan(50);
});

test('a child whom a roster moves is counted under the new model', async () => {
  const { newModel, newCase, newChild, admin } = world;
  const [former, model, child] = [await newModel(), await newModel(), newChild()];
  const { id } = await newCase(former, child);
  await uploadRoster(admin, rosterCsv([child]), { modelId: model.id });
  expect(await admin.get(LIST, { modelId: model.id })).toMatchObject({ list: [{ id }], total: 1 });
  expect(await admin.get(LIST, { modelId: former.id })).toEqual({ list: [], total: 0 });
});

test.each(['root', 'doctor'])(
  'any page of %s, by number or cursor, is the plain one',
  async (who) => {
    const client = world[who];
    const context = { db: world.site.db, behaviours: {}, principal: systemPrincipal('test') };
    const models = (await client.rows('/api/fad/model')).map(({ id }) => id);
    const sorts = [...censusFields(caseResource), 'id', 'name', 'examinerId', 'updatedAt'];
    const orders = sorts.flatMap((name) => [`+${name}`, `-${name}`]);
    const filters = [{}, { year: 2020 }, { status: 1 }, { className: '2', gender: 1 }];
    const draws = fc.sample(fc.tuple(fc.constantFrom(...filters), fc.nat(), fc.nat()), {
      seed: 1,
      numRuns: orders.length,
    });
    for (const [index, order] of orders.entries()) {
      const [filter, size, depth] = draws[index];
      const sorted = await readAll(
        context,
        caseResource,
        undefined,
        orderSql(caseResource, 'government', order),
      );
      const ids = sorted
        .filter((row) => models.includes(row.modelId))
        .filter((row) => Object.entries(filter).every(([name, value]) => row[name] === value))
        .map(({ id }) => id);
      const perPage = Math.ceil(ids.length / (3 + (size % 4)));
      const query = { ...filter, order, perPage };
      const walked = [];
      for (let cursor = 'start'; cursor;) {
        const { list, total, next } = await client.get(LIST, { ...query, cursor });
        expect(total).toBe(ids.length);
        walked.push(...list.map(({ id }) => id));
        cursor = next;
      }
      expect(walked, JSON.stringify(query)).toEqual(ids);
      for (const page of [1, 2 + (depth % 9)]) {
        const { list, total } = await client.get(LIST, { ...query, perPage: 3, page });
        expect([total, list.map(({ id }) => id)]).toEqual([
          ids.length,
          ids.slice(page * 3 - 3, page * 3),
        ]);
      }
    }
  },
);

test('a page past the end still gives the total, and no cursor unless asked', async () => {
  const { total } = await world.root.get(LIST, { year: 2019 });
  expect(total).toBeGreaterThan(0);
  expect(await world.root.get(LIST, { year: 2019, page: 99 })).toEqual({ list: [], total });
});

test('a search finds a part of a name, in its order and in either case', async () => {
  const totals = ['欧阳', '阳a', 'B', '阳欧', '%'].map(
    async (keyword) => (await world.root.get(LIST, { keyword })).total,
  );
  expect(await Promise.all(totals)).toEqual([3, 3, 3, 0, 0]);
});

test('a cursor outlives the row that it was made from', async () => {
  const query = { keyword: '欧阳', perPage: 1, reveal: 'export' };
  const [first, second] = await world.root.rows(CASES, { keyword: '欧阳' });
  const { next } = await world.root.get(LIST, query);
  await world.admin.delete(`${CASES}/${first.id}`);
  const { list } = await world.root.get(LIST, { ...query, page: 2, cursor: next });
  expect(list.map(({ id }) => id)).toEqual([second.id]);
});

test.each([
  ['not a cursor', 'x'],
  ['of another order', ['name', false, '陈', 5]],
  ['with a key of another type', ['examDate', false, '陈', 5]],
  ['with a zero byte', ['examDate', false, '\0', 5]],
  ['with too large an id', ['examDate', false, null, 2 ** 40]],
])('a cursor that is %s is refused by name', async (_, contents) => {
  const cursor = Buffer.from(JSON.stringify(contents)).toString('base64url');
  const answer = await world.root.call('GET', LIST, { query: { order: '+examDate', cursor } });
  expect([answer.code, Object.keys(answer.data.errors)]).toEqual([400, ['cursor']]);
  // A failed query costs the pool its connection.
  expect((await world.root.get(LIST)).list).toHaveLength(10);
});
