// To whom, and to which place and quota, work is credited.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { indicatorRatio, ratioText } from '../../../../src/dental/indicators';
import { keepingSealedBefore } from '../../../../src/features/statistics/server/resealing';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  SEALANT,
  SEALED,
  startProgramme,
} from '../../../support/programme';
import { amountsIn, sealedBeforeOf, sumOf } from '../../../support/recount';

const STATISTICS = '/api/fad/statistics';
const QUOTAS = '/api/fad/quota';
const SCHOOLS = '/api/sys/school';
const [XIHU, SHANGCHENG, BINJIANG, HAISHU] = ['330106', '330102', '330108', '330203'];
const SOUND = { code: '0' };
const OPEN = { code: '0', indicated: true };
const HALF = molars(OPEN, { 16: SEALED, 26: SEALED });
const PRIMARY = [5, 6, 7, 8].flatMap((side) => [1, 2, 3, 4, 5].map((place) => side * 10 + place));

const { site, root, area, admin, doctor, ningbo, doctorId, newChild, newModel, newCase, exam } =
  await startProgramme();
const staff = (await admin.rows('/api/sys/doctor')).map(({ id }) => id);
const [second, third] = staff.filter((id) => id !== doctorId);

const october = (year) => ({ year, startDate: `${year}-10-01`, endDate: `${year}-11-30` });
const examIn = (year, values) => exam({ consentDate: `${year}-09-20`, ...values }, `${year}-10-02`);
const scopeOf = ({ modelTypeId, yearType, id }) => ({ modelTypeId, yearType, modelId: id });
const sumIn = async (model) => (await root.get(STATISTICS, scopeOf(model))).sum;
const rowsOf = async (query, ...names) =>
  Object.fromEntries(
    (await root.get(STATISTICS, query)).list.map((row) => [
      row.id,
      names.map((name) => row[name] ?? ratioText(indicatorRatio(name, row))),
    ]),
  );
const behind = (client, model, count, more) =>
  client.get(`${STATISTICS}/cases`, { ...scopeOf(model), count, ...more });
const revisitOf = ({ id, year }) =>
  admin.post(`${MODELS}/${id}/revisit`, {
    startDate: `${year + 1}-04-01`,
    endDate: `${year + 1}-04-09`,
  });
const refusal = async (client, method, path, body) => {
  const { code, data } = await client.call(method, path, { body });
  return [code, ...Object.keys(data?.errors ?? {})];
};

test('each tooth goes to its own sitting, and the child counts once', async () => {
  const model = await newModel(october(2020));
  const row = await newCase(model, exam({ teeth: HALF, operatorId: second }));
  const later = { teeth: molars(SEALED), operatorId: third, treatmentDate: '2020-11-05' };
  await doctor.change(CASES, row.id, later);
  const shown = ['sealedChildren', 'sealedTeeth', 'sealingRate'];
  expect(await rowsOf({ ...scopeOf(model), by: 'doctor' }, ...shown)).toEqual({
    [doctorId]: [0, 0, '100.00%'],
    [second]: [1, 2, '—'],
    [third]: [0, 2, '—'],
  });
  expect(await rowsOf({ ...scopeOf(model), by: 'month' }, ...shown)).toEqual({
    '2020-10': [1, 2, '100.00%'],
    '2020-11': [0, 2, '—'],
  });
  const work = await root.get(`${STATISTICS}/workload`, { ...scopeOf(model), by: 'doctor' });
  expect(work).toMatchObject({ total: 3, sum: { sealedChildren: 1, sealedTeeth: 4, days: 2 } });
  for (const [filter, counted] of [
    [{}, 4],
    [{ dateFrom: '2020-10-01', dateTo: '2020-11-30' }, 4],
    [{ doctorId: third }, 2],
  ]) {
    const expected = { total: 1, sum: counted, list: [{ id: row.id, counted }] };
    expect(await behind(doctor, model, 'sealedTeeth', filter)).toMatchObject(expected);
  }

  const revisit = await revisitOf(model);
  const [again] = await admin.rows(CASES, { modelId: revisit.id });
  const teeth = molars({ code: '6', retention: 'intact' }, { 46: { ...SOUND, retention: 'lost' } });
  await doctor.change(CASES, again.id, exam({ teeth }, '2021-04-02'));
  expect(
    await rowsOf({ ...scopeOf(revisit), by: 'doctor' }, 'recheckedChildren', 'intactRate'),
  ).toEqual({ [doctorId]: [0, '—'], [second]: [1, '100.00%'], [third]: [0, '50.00%'] });

  // A guardian who says no leaves nothing to reseal.
  expect(await sumIn(revisit)).toMatchObject({ awaitingTreatment: 1, toResealTeeth: 1 });
  await doctor.change(CASES, again.id, { consent: 'withdrawn', consentDate: '2021-04-03' });
  expect(await sumIn(revisit)).toMatchObject({
    awaitingTreatment: 0,
    toResealTeeth: 0,
    notResealedTeeth: 1,
  });
});

test('the fluoride rate is of the children examined, and a withdrawn child awaits no second round', async () => {
  const model = await newModel({ ...october(2020), modelTypeId: FLUORIDE });
  const applied = {
    teeth: Object.fromEntries(PRIMARY.map((at) => [at, { code: 'A' }])),
    fluorideApplied: true,
    fluorideMethod: 1,
    operatorId: second,
  };
  const row = await newCase(model, exam(applied));
  await newCase(model, exam({ ...applied, examinerId: second }));
  expect(
    await rowsOf({ ...scopeOf(model), by: 'doctor' }, 'fluorideChildren', 'fluorideRate'),
  ).toEqual({ [doctorId]: [0, '100.00%'], [second]: [2, '100.00%'] });
  await doctor.change(CASES, row.id, { consent: 'withdrawn', consentDate: '2020-11-01' });
  expect(await sumIn(model)).toMatchObject({ fluorideChildren: 2, dueForRevisit: 1 });
});

test('a transferred child counts once, and the work still to do goes with them', async () => {
  const [from, to] = [await newModel(october(2019)), await newModel(october(2019), ningbo)];
  const row = await newCase(from, examIn(2019, { teeth: HALF }));
  await newCase(from, examIn(2019, { teeth: molars(SEALED) }));
  await root.post(`${CASES}/${row.id}/transfer`, { toModelId: to.id });
  const progress = (client, { id }) => client.get(`${MODELS}/progress`, { ids: id });
  expect(await progress(admin, from)).toMatchObject([
    { enrolled: 1, examined: 1, awaitingTreatment: 0, toReview: 1, sealedTeeth: 6 },
  ]);
  expect(await progress(ningbo, to)).toMatchObject([
    { enrolled: 1, examined: 1, awaitingTreatment: 1, toReview: 1, sealedTeeth: 0 },
  ]);

  const [{ id: operatorId }] = await ningbo.rows('/api/sys/doctor');
  const rest = { teeth: molars(SEALED), operatorId, treatmentDate: '2019-11-20' };
  await ningbo.change(CASES, row.id, rest);
  const query = { modelTypeId: SEALANT, year: 2019, yearType: 1 };
  expect(await rowsOf(query, 'examined', 'sealedChildren', 'sealedTeeth', 'dueForRevisit')).toEqual(
    { [from.id]: [2, 2, 6, 1], [to.id]: [0, 0, 2, 1] },
  );
  const world = { cases: await root.rows(CASES, query), models: [from, to] };
  expect((await root.get(STATISTICS, query)).sum).toEqual(sumOf(amountsIn(world, query)));

  const counted = async (client, more) => {
    const page = await client.get(`${STATISTICS}/cases`, {
      ...query,
      count: 'sealedTeeth',
      ...more,
    });
    return [page.list.map((each) => each.counted), page.total, page.elsewhere, page.sum];
  };
  expect(await counted(root)).toEqual([[4, 4], 2, 0, 8]);
  expect(await counted(root, { modelId: from.id })).toEqual([[4, 2], 2, 0, 6]);
  expect(await counted(admin)).toEqual([[4], 1, 1, 6]);
  expect(await counted(ningbo)).toEqual([[2], 1, 0, 2]);
});

test('a tooth sealed in an earlier year is resealed, for as long as that record stands', async () => {
  const [earlier, later] = [await newModel(october(2017)), await newModel(october(2018))];
  const child = newChild();
  const teeth = molars(SOUND, { 16: SEALED, 26: SEALED });
  const row = await newCase(later, { ...child, ...examIn(2018, { teeth }) });
  const expectResealed = async (...again) => {
    const stored = await admin.get(`${CASES}/${row.id}`);
    const sealedTeeth = 2 - again.length;
    const sealedChildren = Math.min(sealedTeeth, 1);
    expect(Object.keys(stored.sealedBefore ?? {}).map(Number)).toEqual(again);
    expect(stored).toMatchObject({ sealedTeeth, version: row.version });
    expect(await sumIn(later)).toMatchObject({
      sealedTeeth,
      resealedTeeth: again.length,
      sealedChildren,
      indicatedChildren: sealedChildren,
      dueForRevisit: 1,
    });
  };
  await expectResealed();

  const one = molars(SOUND, { 16: SEALED });
  const first = await newCase(earlier, { ...child, ...examIn(2017, { teeth: one }) });
  await expectResealed(16);
  const { version } = await doctor.change(CASES, first.id, { teeth });
  await expectResealed(16, 26);
  const stored = await admin.get(`${CASES}/${row.id}`);
  expect(stored.sealedBefore).toEqual({ 16: '2017-10-02', 26: '2017-10-02' });
  expect(sealedBeforeOf([await admin.get(`${CASES}/${first.id}`)], stored)).toEqual(
    stored.sealedBefore,
  );
  expect(await admin.rows(CASES, { modelId: (await revisitOf(later)).id })).toHaveLength(1);

  // As a merge and its undoing do.
  const giveTo = (childId) =>
    site.db.transaction((db) =>
      keepingSealedBefore(db, [first.id], () =>
        db
          .execute(`update diagnose set child_id = ${childId} where id = ${first.id}`)
          .then(() => []),
      ),
    );
  await giveTo((await newCase(await newModel())).childId);
  await expectResealed();
  await giveTo(row.childId);
  await expectResealed(16, 26);

  // The migration finds the same in cases that were stored without it.
  const migration = readFileSync('migrations/0009_places_and_credit.sql', 'utf8');
  await site.query(
    `update diagnose set sealed_before = null, sealed_teeth = 2 where id = ${row.id}`,
  );
  await site.query(/WITH "sealant"[^;]+/.exec(migration)[0]);
  await expectResealed(16, 26);

  const cases = [{ id: first.id, version }];
  await admin.post(`${CASES}/review`, { cases, verify: 2, reason: '存疑' });
  await expectResealed();
  await doctor.change(CASES, first.id, { teeth: one });
  await expectResealed(16);
  await admin.call('DELETE', `${CASES}/${first.id}`);
  await expectResealed();
});

describe('places and quotas', () => {
  const schoolIn = (regionCode, client = admin) =>
    client.post(SCHOOLS, { name: `${newChild().name}小学`, type: 2, regionCode });
  const workIn = async (regionCode, year, sealed = molars(SEALED)) => {
    const model = await newModel({ ...october(year), schoolId: (await schoolIn(regionCode)).id });
    await newCase(model, examIn(year, { teeth: sealed }));
    return model;
  };

  test('a model keeps its place until an admin corrects it', async () => {
    const model = await workIn(XIHU, 2016);
    const revisit = await revisitOf(model);
    const placed = () => rowsOf({ ...scopeOf(model), by: 'region' }, 'sealedTeeth');
    await doctor.change(SCHOOLS, model.schoolId, { regionCode: SHANGCHENG });
    await admin.change(MODELS, model.id, { name: '改名', regionCode: null });
    expect(await placed()).toEqual({ [XIHU]: [4] });
    expect(await rowsOf({ ...scopeOf(model), by: 'school' }, 'note')).toEqual({
      [model.schoolId]: ['杭州市 / 西湖区'],
    });

    const path = `${MODELS}/${model.id}`;
    const { version } = await admin.get(path);
    expect(await refusal(doctor, 'PUT', path, { version, regionCode: BINJIANG })).toEqual([403]);
    expect(await refusal(admin, 'PUT', path, { version, regionCode: '460106' })).toEqual([
      403,
      'regionCode',
    ]);
    await admin.change(MODELS, model.id, { regionCode: BINJIANG });
    expect(await placed()).toEqual({ [BINJIANG]: [4] });
    expect(await admin.get(`${MODELS}/${revisit.id}`)).toMatchObject({ regionCode: BINJIANG });
    const logged = await site.query(
      `select changes->'regionCode' as change from audit where resource = 'model' and row_id = ${model.id} order by id desc`,
    );
    expect(logged[0].change).toEqual({ from: XIHU, to: BINJIANG });
  });

  test('work counts toward one quota, and in the region where it was done', async () => {
    const { hospitalId } = await workIn(XIHU, 2015);
    await workIn(SHANGCHENG, 2015, HALF);
    const away = await workIn(HAISHU, 2015, molars(SOUND, { 16: SEALED }));
    const query = { modelTypeId: SEALANT, year: 2015 };
    const planned = (regionCode, amount = 5) => ({ ...query, hospitalId, regionCode, amount });
    const lines = async (client, more) =>
      (await client.get(`${STATISTICS}/quota`, { ...query, ...more })).list.map(
        ({ id, quota, done }) => [id, quota, done],
      );
    const ningboArea = await site.signIn('12800000012');
    expect(await ningboArea.rows(MODELS, query)).toMatchObject([{ id: away.id }]);

    const quotas = [
      await area.post(QUOTAS, planned(null, 50)),
      await area.post(QUOTAS, planned(XIHU, 20)),
      await ningboArea.post(QUOTAS, planned(HAISHU, 10)),
    ];
    const ids = quotas.map(({ id }) => id).join();
    const progress = await root.get(`${QUOTAS}/progress`, { ids });
    expect(quotas.map(({ id }) => progress.find((each) => each.id === id).done)).toEqual([2, 4, 1]);
    expect(await lines(root)).toEqual([[hospitalId, 80, 7]]);
    expect(await lines(root, { regionCode: '330100' })).toEqual([[hospitalId, 70, 6]]);
    expect(await lines(root, { level: 'district' })).toEqual([
      [SHANGCHENG, 0, 2],
      [XIHU, 20, 4],
      [HAISHU, 10, 1],
      [null, 50, 0],
    ]);
    expect(await lines(ningboArea, { level: 'district' })).toEqual([[HAISHU, 10, 1]]);

    expect([
      await refusal(area, 'POST', QUOTAS, planned(null)),
      await refusal(area, 'POST', QUOTAS, planned(XIHU)),
      await refusal(area, 'POST', QUOTAS, planned('330100')),
      await refusal(ningboArea, 'POST', QUOTAS, planned(null)),
      await refusal(ningboArea, 'POST', QUOTAS, planned(BINJIANG)),
      await refusal(area, 'PUT', `${QUOTAS}/${quotas[2].id}`, { version: 1, amount: 1 }),
      await refusal(area, 'DELETE', `${QUOTAS}/${quotas[2].id}`),
    ]).toEqual([
      [409, 'year'],
      ...[409, 409, 403, 403, 403, 403].map((code) => [code, 'regionCode']),
    ]);

    await area.change(QUOTAS, quotas[1].id, { regionCode: '330100' });
    const city = await area.get(`${STATISTICS}/quota`, {
      ...query,
      level: 'district',
      regionCode: '330100',
    });
    expect(city.list[0]).toMatchObject({ name: '杭州市', quota: 20, quotaOnly: true });
    expect(city.sum).toMatchObject({ quota: 70, done: 6 });
  });

  test('under a region, a quota for no region shows only the work done there', async () => {
    const { hospitalId } = await workIn(XIHU, 2014);
    await workIn(HAISHU, 2014, HALF);
    const query = { modelTypeId: SEALANT, year: 2014 };
    await area.post(QUOTAS, { ...query, hospitalId, amount: 8 });
    const done = async (more) =>
      (await root.get(`${STATISTICS}/quota`, { ...query, ...more })).sum.done;
    expect([await done(), await done({ regionCode: '330100' })]).toEqual([6, 4]);
  });
});
