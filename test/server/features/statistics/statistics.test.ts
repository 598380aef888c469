// The statistics calls: who sees what, and what they refuse. `tally.test.ts` checks the sums.
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../../src/server/start';
import { Client, PHONES } from '../../../support/client';
import { newLocation } from '../../../support/location';
import { FLUORIDE, molars, SEALANT, SEALED, startProgramme } from '../../../support/programme';

const STATISTICS = '/api/fad/statistics';
const FIRST = { modelTypeId: SEALANT, year: 2020, yearType: 1 };

const { site, root, area, admin, doctor, ningbo, doctorId, newModel, newCase, exam } =
  await startProgramme();
const colleague = (await admin.rows('/api/sys/doctor')).find(({ id }) => id !== doctorId);
const shown = async (client, query, ...names) =>
  (await client.get(STATISTICS, { ...FIRST, ...query })).list.map((row) =>
    ['name', ...names].map((name) => row[name]),
  );

describe('with work in two cities', () => {
  let visit;

  beforeAll(async () => {
    visit = await newModel();
    await newCase(
      visit,
      exam({ teeth: molars(SEALED), operatorId: colleague.id, treatmentDate: '2020-11-03' }),
    );
    await newCase(visit, exam({ teeth: molars({ code: '1' }, { 16: SEALED }) }));
    await newCase(visit);
    await newCase(await newModel({ appointment: true, doctorIds: [] }), {}, admin);
    await newCase(await newModel({}, ningbo), {}, ningbo);
  });

  test('each role gets its own scope, in the figures and in the cases behind them', async () => {
    const business = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
    const hainan = await site.signIn('12800000014');
    const enrolled = [];
    for (const client of [root, area, admin, doctor, ningbo, hainan, business]) {
      const { sum } = await client.get(STATISTICS, FIRST);
      const cases = await client.get(`${STATISTICS}/cases`, { ...FIRST, count: 'enrolled' });
      expect([cases.total, cases.list.length]).toEqual([sum.enrolled, sum.enrolled]);
      enrolled.push(sum.enrolled);
    }
    expect(enrolled).toEqual([5, 4, 4, 3, 1, 0, 0]);
    expect(await ningbo.get(STATISTICS, { ...FIRST, modelId: visit.id })).toMatchObject({
      list: [],
      total: 0,
    });
  });

  test('regions drill down, and groups sort and page while the sum stays whole', async () => {
    const region = { by: 'region', order: '-enrolled' };
    expect(await shown(root, { ...region, level: 'province' }, 'id', 'enrolled')).toEqual([
      ['浙江省', '330000', 5],
    ]);
    expect(await shown(root, { ...region, level: 'city' }, 'enrolled')).toEqual([
      ['杭州市', 4],
      ['宁波市', 1],
    ]);
    expect(await shown(root, { ...region, regionCode: '330200' }, 'note')).toEqual([
      ['海曙区', '宁波市'],
    ]);
    expect(await shown(admin, { by: 'school' }, 'enrolled')).toEqual([
      [visit.names.schoolId, 3],
      [null, 1],
    ]);
    expect(
      await root.get(STATISTICS, { ...FIRST, order: '-prevalence', perPage: 1 }),
    ).toMatchObject({
      list: [{ name: visit.name, note: visit.names.hospitalId }],
      total: 3,
      sum: { enrolled: 5 },
      targets: { consentedExamRate: 90, sealingRate: 90, intactRate: 85 },
      wholeMouth: false,
    });
  });

  test('exams go to the examiner and sealed teeth to the operator, each on its own day', async () => {
    const byDoctor = await shown(
      admin,
      { by: 'doctor', order: '-sealedTeeth' },
      'id',
      'examined',
      'sealedTeeth',
    );
    expect(byDoctor.map((row) => row.slice(1))).toEqual([
      [colleague.id, 0, 4],
      [doctorId, 2, 1],
      [null, 0, 0],
    ]);
    expect(await shown(admin, { by: 'month' }, 'examined', 'sealedTeeth')).toEqual([
      ['2020-10', 2, 1],
      ['2020-11', 0, 4],
    ]);
    expect(
      await admin.get(`${STATISTICS}/workload`, { modelTypeId: SEALANT, year: 2020, by: 'doctor' }),
    ).toMatchObject({
      total: 2,
      sum: { examined: 2, sealedTeeth: 5, schools: 1, days: 2 },
    });
  });

  test('the cases behind a number are masked', async () => {
    const { list } = await area.get(`${STATISTICS}/cases`, { ...FIRST, count: 'decayedTeeth' });
    expect(list).toMatchObject([{ counted: 3, idCard: expect.stringContaining('*') }]);
  });

  test('completion against quota is for admins, within their scope', async () => {
    const query = { modelTypeId: SEALANT, year: 2020 };
    await area.post('/api/fad/quota', { ...query, hospitalId: visit.hospitalId, amount: 20 });
    expect(await admin.get(`${STATISTICS}/quota`, query)).toMatchObject({
      list: [{ name: visit.names.hospitalId, quota: 20, done: 5 }],
      sum: { quota: 20, done: 5 },
    });
    expect((await ningbo.get(`${STATISTICS}/quota`, query)).list).toEqual([]);
    expect((await doctor.call('GET', `${STATISTICS}/quota`, { query })).code).toBe(403);
  });
});

test.each([
  [{ yearType: 1 }, 'modelTypeId'],
  [{ modelTypeId: SEALANT }, 'yearType'],
  [{ ...FIRST, yearType: '1,2' }, 'yearType'],
  [{ ...FIRST, by: 'class' }, 'by'],
  [{ ...FIRST, order: '-id; drop table tally' }, 'order'],
  [{ ...FIRST, order: '+constructor' }, 'order'],
  [{ ...FIRST, regionCode: '33%' }, 'regionCode'],
  [{ ...FIRST, dateFrom: '2020-02-30' }, 'dateFrom'],
  [{ ...FIRST, dateFrom: '2020-03-01', dateTo: '2020-02-01' }, 'dateTo'],
  [{ ...FIRST, approvedOnly: 'yes' }, 'approvedOnly'],
  [{ ...FIRST, hospitalId: 2 ** 40 }, 'hospitalId'],
  [{ ...FIRST, perPage: 501 }, 'perPage'],
  [{ ...FIRST, school: 1 }, 'school'],
])('%o is refused for its %s', async (query, name) => {
  const { code, data } = await admin.call('GET', STATISTICS, { query });
  expect([code, Object.keys(data.errors)]).toEqual([400, [name]]);
});

test('cases stored before there was a tally are linked and counted at the next start', async () => {
  const location = await newLocation();
  const start = () =>
    startServer({ host: '127.0.0.1', port: 0, logLevel: 'warn', ...location.options });
  const figuresOf = async ({ port }) => {
    const client = await Client.signIn(`http://127.0.0.1:${port}`, PHONES.superAdmin);
    return client.get(STATISTICS, { modelTypeId: FLUORIDE, yearType: 2 });
  };
  const earlier = await start();
  const expected = await figuresOf(earlier);
  await earlier.db.execute(`
    delete from migration where name = '0004_link_late_visits.sql';
    delete from tally;
    delete from setting where name like 'tally%';
    update diagnose set first_case_id = null, follow_up = 2
    where model_type_id = ${FLUORIDE} and id_card = (
      select min(id_card) from diagnose where fluoride_applied and year_type = 2
    )`);
  await earlier.stop();
  const later = await start();
  onTestFinished(() => later.stop().then(location.remove));
  expect(expected.sum.bothRoundsChildren).toBeGreaterThan(50);
  expect(await figuresOf(later)).toEqual(expected);
});

test("a wall's link reads its region's figures and nothing else, until it or its maker goes", async () => {
  const [LINKS, WALL] = ['/api/fad/wall-link', `${STATISTICS}/wall`];
  const screen = await Client.at(site.url);
  const query = { modelTypeId: SEALANT, year: 2020 };
  const code = async (key, more) =>
    (await screen.call('GET', `${WALL}/figures/${key}`, { query: { ...query, ...more } })).code;

  const link = await area.post(LINKS, { name: '门厅', regionCode: '330106' });
  const shownThere = await screen.get(`${WALL}/figures/${link.key}`, query);
  expect(shownThere.places[0].sum.examined).toBeGreaterThan(0);
  expect(shownThere).toEqual(await area.get(`${WALL}/figures`, { ...query, regionCode: '330106' }));
  expect((await screen.get(`${WALL}/choices/${link.key}`)).territory).toBe('330106');
  expect(await code(link.key, { regionCode: '330100' })).toBe(403);
  expect(await code(link.key, { doctorId })).toBe(400);
  expect(await code('0'.repeat(32))).toBe(404);
  const asToken = screen.with({ Authorization: link.key });
  expect((await asToken.call('GET', STATISTICS, { query: FIRST })).code).toBe(401);
  const stored = [
    await site.query('select * from wall_link'),
    await area.get(`${LINKS}/${link.id}`),
  ];
  expect(JSON.stringify(stored)).not.toContain(link.key);

  for (const client of [admin, doctor]) {
    expect((await client.call('POST', LINKS, { body: { name: '诊室' } })).code).toBe(403);
    expect((await client.call('GET', `${WALL}/figures`, { query })).code).toBe(403);
  }
  const abroad = { name: '外地', regionCode: '330200' };
  expect((await area.call('POST', LINKS, { body: abroad })).code).not.toBe(200);
  const national = await root.post(LINKS, { name: '部里' });
  expect(await code(national.key)).toBe(200);
  expect((await area.call('POST', `${LINKS}/${national.id}/revoke`)).code).toBe(404);

  await area.post(`${LINKS}/${link.id}/revoke`);
  expect(await code(link.key)).toBe(404);

  const { key, regionCode } = await area.post(LINKS, { name: '会议室' });
  expect([regionCode, await code(key)]).toEqual(['330100', 200]);
  const [maker] = await root.rows('/api/sys/admin', { phone: PHONES.areaAdmin });
  for (const change of [{ enabled: false }, { regionCode: '330106' }]) {
    await root.change('/api/sys/admin', maker.id, change);
    expect(await code(key)).toBe(404);
    await root.change('/api/sys/admin', maker.id, { enabled: true, regionCode: '330100' });
  }
});
