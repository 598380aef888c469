import { describe, expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { PHONES } from '../../../support/client';
import { erase } from '../../../support/erasure';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  refusedEdit,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const TRANSFERS = '/api/fad/transfer';
const { site, root, area, admin, doctor, ningbo, doctorId, newChild, newModel, newCase, exam } =
  await startProgramme();

// The other hospital is Ningbo's, outside the area admin's territory.
const [{ id: theirDoctorId, hospitalId: theirHospitalId }] = await ningbo.rows('/api/sys/doctor');
const DUE = { code: '0', indicated: true };
const HALF_SEALED = molars(DUE, { 16: SEALED, 26: SEALED });
const MILK_TEETH = [50, 60, 70, 80].flatMap((side) => [1, 2, 3, 4, 5].map((at) => side + at));
const APPLIED = {
  fluorideApplied: true,
  fluorideMethod: 1,
  teeth: Object.fromEntries(MILK_TEETH.map((tooth) => [tooth, { code: 'A' }])),
};

const get = (client, { id }) => client.get(`${CASES}/${id}`);
const ask = (client, model, child) => client.post(`${MODELS}/${model.id}/transfer`, child);
const rowsOf = (client, { id }) => client.rows(TRANSFERS, { caseId: id });
const notices = (client) => client.rows('/api/msg/notice');
const answer = async (client, row, action, body) =>
  client.post(`${TRANSFERS}/${(await rowsOf(client, row))[0].id}/${action}`, body);
const refusal = async (client, method, path, body) => {
  const { code, message } = await client.call(method, path, { body });
  return `${code} ${message}`;
};

/** A child at the demo's hospital, and a model of the same round in Ningbo. */
async function setUp(values = {}, modelValues = {}) {
  const [ours, theirs] = [await newModel(modelValues), await newModel(modelValues, ningbo)];
  const child = newChild();
  return { ours, theirs, child, row: await newCase(ours, { ...child, ...values }) };
}

async function transferred(...given) {
  const made = await setUp(...given);
  await ask(ningbo, made.theirs, { ...made.child, grade: 3, className: '5' });
  await answer(admin, made.row, 'agree');
  return made;
}

async function sendHome({ row, ours, child }) {
  await ask(admin, ours, child);
  await answer(ningbo, row, 'agree');
}

const sealTheRest = (row) =>
  ningbo.change(CASES, row.id, {
    teeth: molars(SEALED),
    operatorId: theirDoctorId,
    treatmentDate: '2020-10-08',
  });

describe('asking for a child', () => {
  test('a walk-in or an import takes nothing from another hospital, and a refusal stays', async () => {
    const refused = { consent: 'refused', consentDate: '2020-09-20' };
    const { ours, theirs, child, row } = await setUp({
      ...refused,
      note: '怕疼',
      absence: 'leave',
    });
    const walkIn = await ningbo.call('POST', `${MODELS}/${theirs.id}/enrol`, { body: child });
    expect([walkIn.code, walkIn.data.question]).toEqual([409, { kind: 'transfer' }]);
    const { data } = await uploadRoster(ningbo, rosterCsv([child]), { modelId: theirs.id });
    expect(data.problems).toMatchObject([{ question: { kind: 'transfer' } }]);

    const asked = await ask(ningbo, theirs, { ...child, grade: 3, className: '5' });
    expect(asked.done).toBe(false);
    expect(await ask(ningbo, theirs, child)).toEqual(asked);
    expect(await get(admin, row)).toEqual(row);
    expect((await notices(admin))[0].title).toContain('请答复');
    expect(await rowsOf(admin, row)).toMatchObject([
      { side: 'giving', status: 'toAnswer', other: expect.stringContaining('海韵') },
    ]);

    await answer(admin, row, 'agree');
    expect(await get(ningbo, row)).toMatchObject({
      ...refused,
      modelId: theirs.id,
      schoolId: theirs.schoolId,
      hospitalId: theirs.hospitalId,
      grade: 3,
      className: '5',
      note: null,
      absence: null,
      countedInId: null,
    });
    expect((await admin.call('GET', `${CASES}/${row.id}`)).code).toBe(404);
    expect(await rowsOf(admin, row)).toMatchObject([{ status: 'done', modelId: ours.id }]);
    expect((await notices(ningbo))[0].title).toBe('一名儿童已转入');
    const log = await ningbo.get(`${CASES}/${row.id}/changes`);
    expect([log.total, JSON.stringify(log).includes('怕疼')]).toEqual([1, false]);
    expect(JSON.stringify([await notices(admin), await notices(ningbo)])).not.toContain(child.name);
  });

  test('the asker learns nothing of where the child is, even from a no', async () => {
    const { ours, theirs, child, row } = await setUp(exam({ teeth: HALF_SEALED }));
    const { id } = await ask(ningbo, theirs, child);
    const [other] = await rowsOf(admin, row);
    expect(await refusal(ningbo, 'POST', `${TRANSFERS}/${other.id}/agree`)).toMatch(/^404/);
    expect(await refusal(ningbo, 'POST', `${TRANSFERS}/${id}/agree`)).toMatch(/^409/);
    expect(await refusal(doctor, 'POST', `${TRANSFERS}/${other.id}/agree`)).toMatch(/^403/);
    expect(await refusal(admin, 'POST', `${TRANSFERS}/${other.id}/decline`, {})).toMatch(/^400/);
    expect(await refusal(admin, 'POST', TRANSFERS, {})).toMatch(/^403/);
    expect(await rowsOf(doctor, row)).toEqual([]);

    await answer(admin, row, 'decline', { reason: '仍在本校就读' });
    const seen = [
      await rowsOf(ningbo, row),
      await ningbo.get(`${TRANSFERS}/${id}/changes`),
      (await notices(ningbo))[0],
    ];
    expect(seen[0]).toMatchObject([{ status: 'declined', reason: '仍在本校就读', other: null }]);
    expect(seen[2].title).toBe('转学申请未获同意');
    for (const secret of ['晨曦', ours.names.schoolId, (await admin.get('/user')).name]) {
      expect(JSON.stringify(seen)).not.toContain(secret);
    }
    expect(await get(admin, row)).toEqual(row);
  });

  test('a doctor asks, may withdraw, and hears the outcome', async () => {
    const [ours, theirs, child] = [await newModel(), await newModel({}, ningbo), newChild()];
    const row = await newCase(theirs, child, ningbo);
    await ask(doctor, ours, child);
    const second = `${MODELS}/${(await newModel()).id}/transfer`;
    expect(await refusal(doctor, 'POST', second, child)).toMatch(/^409 .*已有一个转学申请/);
    await answer(doctor, row, 'withdraw');
    expect(await rowsOf(ningbo, row)).toMatchObject([{ status: 'withdrawn' }]);
    await ask(doctor, ours, child);
    await answer(ningbo, row, 'agree');
    expect((await notices(doctor))[0].title).toBe('一名儿童已转入');
    expect((await get(doctor, row)).modelId).toBe(ours.id);
  });

  test('a child who is only perhaps the same is settled first, and shown to the other side', async () => {
    const { theirs, child, row } = await setUp({ idCard: null });
    const written = { ...child, idCard: null, gender: 1 - child.gender };
    const { data } = await ningbo.call('POST', `${MODELS}/${theirs.id}/transfer`, {
      body: written,
    });
    expect(data.question).toMatchObject({ kind: 'perhaps', candidates: [{ known: null }] });
    await ask(ningbo, theirs, { ...written, match: row.childId });
    expect((await rowsOf(admin, row))[0].askedFor).toBe(
      `${child.name} ${'男女'[written.gender]} ${child.birthDate}`,
    );
  });

  test('what needs no transfer is refused with the reason', async () => {
    const { ours, theirs, child } = await setUp();
    const path = ({ id }) => `${MODELS}/${id}/transfer`;
    expect(await refusal(admin, 'POST', path(ours), child)).toMatch(/^409 .*已在此模型/);
    expect(await refusal(admin, 'POST', path(ours), newChild())).toMatch(/^409 .*直接登记/);
    expect(await refusal(admin, 'POST', path(theirs), child)).toMatch(/^404/);
    const kindergarten = (await ningbo.rows('/api/sys/school', { type: 1 }))[0];
    const small = await newModel({ schoolId: kindergarten.id }, ningbo);
    expect(await refusal(ningbo, 'POST', path(small), { ...child, grade: 7 })).toMatch(/^400 年级/);
  });

  test('within a hospital, or for an admin over both, it is done at once', async () => {
    const { ours, theirs, child, row } = await setUp(exam({ teeth: HALF_SEALED }));
    const next = await newModel();
    expect((await ask(doctor, next, child)).done).toBe(true);
    expect(await get(doctor, row)).toMatchObject({ modelId: next.id, countedInId: ours.id });
    expect((await ask(root, theirs, child)).done).toBe(true);
    expect(await get(ningbo, row)).toMatchObject({ modelId: theirs.id, countedInId: ours.id });
    expect((await notices(admin))[0].title).toBe('一名儿童已转出');
    expect((await notices(ningbo))[0].title).toBe('一名儿童已转入');
  });

  test.each([
    ['deleted', ({ row }) => admin.delete(`${CASES}/${row.id}`)],
    ['deleted with its model', ({ ours }) => admin.delete(`${MODELS}/${ours.id}`)],
    ['moved', async ({ child }) => admin.post(`${MODELS}/${(await newModel()).id}/enrol`, child)],
    ['made another child', ({ row }) => admin.change(CASES, row.id, newChild({ name: '另一人' }))],
  ])('a request lapses when the case is %s', async (_, happen) => {
    const made = await setUp();
    await ask(ningbo, made.theirs, made.child);
    await happen(made);
    expect(await rowsOf(ningbo, made.row)).toMatchObject([{ status: 'lapsed' }]);
    expect((await notices(ningbo))[0].title).toContain('已失效');
  });

  test("a request lapses with the asker's model", async () => {
    const { theirs, child, row } = await setUp();
    await ask(ningbo, theirs, child);
    await ningbo.delete(`${MODELS}/${theirs.id}`);
    expect(await rowsOf(admin, row)).toMatchObject([{ status: 'lapsed' }]);
    expect(await get(admin, row)).toEqual(row);
  });

  test('of an agreement and a withdrawal at once, one wins', async () => {
    const { theirs, child, row } = await setUp();
    const { id } = await ask(ningbo, theirs, child);
    const [other] = await rowsOf(admin, row);
    const [agreed, withdrawn] = await Promise.all([
      admin.call('POST', `${TRANSFERS}/${other.id}/agree`),
      ningbo.call('POST', `${TRANSFERS}/${id}/withdraw`),
    ]);
    expect([agreed.code, withdrawn.code].sort((a, b) => a - b)).toEqual([200, 409]);
    const status = agreed.code === 200 ? 'done' : 'withdrawn';
    expect(await rowsOf(root, row)).toMatchObject([{ status }, { status }]);
    expect((await get(root, row)).modelId === theirs.id).toBe(status === 'done');
  });
});

describe('sending a child', () => {
  test('the other hospital agrees and picks the model', async () => {
    const { theirs, row } = await setUp();
    const path = `${CASES}/${row.id}/transfer`;
    const toHospitalId = theirHospitalId;
    expect(await refusal(doctor, 'POST', path, { toHospitalId })).toMatch(/^403/);
    for (const body of [{}, { toModelId: theirs.id }, { toHospitalId: row.hospitalId }]) {
      expect(await refusal(admin, 'POST', path, body)).toMatch(/^400/);
    }
    expect(await admin.post(path, { toHospitalId })).toMatchObject({ done: false });
    const [offer] = await rowsOf(ningbo, row);
    expect(offer).toMatchObject({ side: 'offered', status: 'toAnswer', name: row.name });
    const business = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
    expect(await rowsOf(business, row)).toEqual([]);
    const otherYear = await newModel({ year: 2019, startDate: '2019-10-01' }, ningbo);
    for (const body of [{}, { modelId: otherYear.id }, { modelId: row.modelId }]) {
      expect(await refusal(ningbo, 'POST', `${TRANSFERS}/${offer.id}/agree`, body)).toMatch(/^400/);
    }
    await answer(ningbo, row, 'agree', { modelId: theirs.id, className: '7' });
    expect(await get(ningbo, row)).toMatchObject({ modelId: theirs.id, grade: 2, className: '7' });
    expect((await rowsOf(admin, row))[0].other).toContain(theirs.names.schoolId);
  });

  test('to a model in scope it goes at once, and its booking stays behind', async () => {
    const [ours, next] = [await newModel(), await newModel()];
    const row = await newCase(ours);
    const { id } = await admin.post('/api/biz/appoint', {
      name: row.name,
      guardianPhone: '12890000009',
      campusId: ours.campusId,
      date: addDays(today(), 300),
      halfDay: 1,
    });
    await site.query(`update appoint set case_id = ${row.id} where id = ${id}`);
    const sent = await area.post(`${CASES}/${row.id}/transfer`, { toModelId: next.id, toGrade: 3 });
    expect(sent).toMatchObject({ done: true, modelId: next.id, grade: 3, className: null });
    expect((await admin.get(`/api/biz/appoint/${id}`)).caseId).toBeNull();
  });
});

describe('review after a transfer', () => {
  const review = async (client, row, verify) =>
    client.post(`${CASES}/review`, {
      cases: [{ id: row.id, version: (await get(client, row)).version }],
      verify,
      ...(verify === 2 && { reason: '牙位有误' }),
    });
  /** A model's children and teeth or fluoride, in all and then approved only. */
  const credit = async ({ id: modelId, modelTypeId }) => {
    const query = { modelTypeId, yearType: 1, modelId, by: 'hospital' };
    const sums = [];
    for (const approvedOnly of [false, true]) {
      const { sum } = await root.get('/api/fad/statistics', { ...query, approvedOnly });
      sums.push(`${sum.examined} ${sum.sealedTeeth + sum.fluorideChildren}`);
    }
    return sums.join(', ');
  };
  const [APPROVED, PENDING, NONE] = ['1 2, 1 2', '1 2, 0 0', '0 0, 0 0'];
  async function leftAs(verify, values = { teeth: HALF_SEALED }, modelValues = {}) {
    const made = await setUp(exam(values), modelValues);
    if (verify) {
      await review(admin, made.row, verify);
    }
    await ask(root, made.theirs, made.child);
    return made;
  }

  test.each([
    ['approved', 1, APPROVED],
    ['rejected', 2, NONE],
    ['unreviewed', 0, PENDING],
  ])("%s work stays so through the other's reviews, there and back", async (_, verify, kept) => {
    const made = await leftAs(verify);
    const { ours, theirs, row } = made;
    const both = async () => [await credit(ours), await credit(theirs)];
    await sealTheRest(row);
    expect(await both()).toEqual([kept, '0 2, 0 0']);
    await review(ningbo, row, 1);
    expect(await both()).toEqual([kept, '0 2, 0 2']);
    const { teeth } = await ningbo.get(
      `/api/parent/report/${await ningbo.post(`${CASES}/${row.id}/link`)}`,
    );
    expect(Object.keys(teeth)).toEqual(verify === 2 ? ['36', '46'] : ['16', '26', '36', '46']);
    await review(root, row, 2);
    expect(await both()).toEqual([kept, NONE]);

    await sendHome(made);
    expect([(await get(admin, row)).verify, ...(await both())]).toEqual([verify, kept, NONE]);
    await review(admin, row, 1);
    expect(await both()).toEqual([APPROVED, NONE]);
  });

  test('an admin over both approves what was unreviewed, or has been corrected', async () => {
    const { ours, row } = await leftAs(2);
    await review(root, row, 1);
    expect(await credit(ours)).toBe(NONE);
    await root.change(CASES, row.id, { batch: '更正' });
    expect(await credit(ours)).toBe(PENDING);
    await review(root, row, 1);
    expect(await credit(ours)).toBe(APPROVED);
  });

  test.each([
    [1, 2, '1 1, 1 1'],
    [2, 1, NONE],
  ])('fluoride reviewed as %i stays so when the other says %i', async (first, second, kept) => {
    const { ours, row } = await leftAs(first, APPLIED, { modelTypeId: FLUORIDE });
    await review(ningbo, row, second);
    expect(await credit(ours)).toBe(kept);
    expect((await ningbo.call('POST', `${CASES}/${row.id}/link`)).code).toBe(409);
  });
});

describe('after a transfer', () => {
  test("the new hospital seals a tooth's other surface, and both batches lead to the child", async () => {
    const sealed = { sealed: true };
    const on = (surfaces) => molars(DUE, { 36: { ...SEALED, surfaces } });
    const { ours, theirs, child, row } = await setUp(exam({ teeth: on(undefined), batch: 'S-1' }));
    await site.query(`update diagnose set form = form || '{"buccal": true}' where id = ${row.id}`);
    await ask(root, theirs, child);
    const second = { operatorId: theirDoctorId, treatmentDate: '2020-10-08', batch: 'S-2' };
    await ningbo.change(CASES, row.id, {
      teeth: on({ occlusal: sealed, buccal: sealed }),
      ...second,
    });
    const third = { ...second, treatmentDate: '2020-10-09', batch: 'S-3' };
    await ningbo.change(CASES, row.id, {
      teeth: { ...(await get(ningbo, row)).teeth, 46: SEALED },
      ...third,
    });
    for (const batch of ['S-1', 'S-2', 'S-3']) {
      expect(await root.rows(CASES, { batch })).toMatchObject([{ id: row.id, sealedTeeth: 2 }]);
    }
    const ids = [ours.id, theirs.id].join();
    expect(await root.get(`${MODELS}/progress`, { ids })).toMatchObject([
      { sealedTeeth: 1 },
      { sealedTeeth: 1 },
    ]);
    expect((await refusedEdit(ningbo, row, { teeth: on({ buccal: sealed }) }))[0]).toBe(400);
    await ask(root, ours, child);
    const { teeth } = await get(admin, row);
    expect((await refusedEdit(admin, row, { teeth: { ...teeth, 36: SEALED } }))[0]).toBe(400);
  });

  test('the new hospital finishes and rechecks, and each tooth counts where it was sealed', async () => {
    const made = await setUp(exam({ teeth: HALF_SEALED }));
    const { ours, theirs, child, row } = made;
    await admin.post(`${CASES}/review`, {
      cases: [{ id: row.id, version: row.version }],
      verify: 1,
    });
    const link = await admin.post(`${CASES}/${row.id}/link`);
    await ask(ningbo, theirs, child);
    await answer(admin, row, 'agree');
    const kept = { verify: 1, examinerId: doctorId, operatorId: doctorId, countedInId: ours.id };
    expect(await get(ningbo, row)).toMatchObject({ ...kept, status: 2 });
    expect(await ningbo.post(`${CASES}/${row.id}/link`)).toBe(link);

    const { teeth, examinerId } = await sealTheRest(row);
    expect(examinerId).toBe(doctorId);
    expect([teeth[16].operatorId, teeth[16].modelId]).toEqual([doctorId, ours.id]);
    expect([teeth[36].operatorId, teeth[36].modelId]).toEqual([theirDoctorId, undefined]);
    for (const { id } of [ours, theirs]) {
      expect(await root.get(`${MODELS}/progress`, { ids: id })).toMatchObject([{ sealedTeeth: 2 }]);
    }
    const revisit = await ningbo.post(`${MODELS}/${theirs.id}/revisit`, REVISIT);
    expect(await ningbo.rows(CASES, { modelId: revisit.id })).toMatchObject([
      { firstCaseId: row.id },
    ]);

    await sendHome(made);
    const home = await get(admin, row);
    expect([home.countedInId, home.teeth[16].modelId, home.teeth[36].modelId]).toEqual([
      null,
      undefined,
      theirs.id,
    ]);
    expect(await ningbo.rows(CASES, { modelId: revisit.id })).toEqual([]);
    await ningbo.delete(`${MODELS}/${revisit.id}`);
    expect(await refusal(ningbo, 'DELETE', `${MODELS}/${theirs.id}`)).toMatch(/^409 .*仍计入/);
    expect(await refusal(admin, 'DELETE', `${CASES}/${row.id}`)).toMatch(/^409 .*另一家医院/);
  });

  test.each([
    ['goes along', true, true],
    ['is released', true, false],
    ['is joined', false, true],
  ])('a revisit %s', async (_, hadOne, hasOne) => {
    const { ours, theirs, child, row } = await setUp(exam({ teeth: molars(SEALED) }));
    const theirWork = { examinerId: theirDoctorId, operatorId: theirDoctorId };
    await newCase(theirs, exam({ teeth: molars(SEALED), ...theirWork }), ningbo);
    if (hadOne) {
      const { id } = await admin.post(`${MODELS}/${ours.id}/revisit`, REVISIT);
      const [due] = await admin.rows(CASES, { modelId: id });
      await admin.change(CASES, due.id, { consent: 'withdrawn', consentDate: '2021-01-05' });
    }
    const next = hasOne && (await ningbo.post(`${MODELS}/${theirs.id}/revisit`, REVISIT));
    await ask(ningbo, next || theirs, { ...child, className: '5' });
    await answer(admin, row, 'agree');
    const consent = hadOne ? 'withdrawn' : 'given';
    expect(await root.rows(CASES, { childId: row.childId, order: '+id' })).toMatchObject(
      next
        ? [{ followUp: 1 }, { modelId: next.id, firstCaseId: row.id, className: '5', consent }]
        : [{ followUp: 2, consent }],
    );
  });

  test('a child who has been rechecked stays, and only their own hospital is told why', async () => {
    const { ours, theirs, child, row } = await setUp(exam(APPLIED), { modelTypeId: FLUORIDE });
    const { id } = await admin.post(`${MODELS}/${ours.id}/revisit`, REVISIT);
    const [due] = await admin.rows(CASES, { modelId: id });
    await admin.change(CASES, due.id, exam(APPLIED, '2021-04-02'));
    expect((await ask(ningbo, theirs, child)).done).toBe(false);
    await expect(answer(admin, row, 'agree')).rejects.toThrow('复查已经完成');
    expect(await rowsOf(admin, row)).toMatchObject([{ status: 'toAnswer' }]);
  });

  test('a sampled child is absent for the supervisor, and is not drawn as the new model’s work', async () => {
    const { ours, theirs, child, row } = await setUp(exam({ teeth: molars(SEALED) }));
    const [{ id: supervisorId }] = await area.rows('/api/sys/doctor', {
      keyword: PHONES.supervisor,
    });
    const drawn = { modelId: ours.id, supervisorId, samplePercent: 100 };
    const { id } = await area.post('/api/fad/supervision', drawn);
    const unsampled = newChild();
    await newCase(ours, exam({ ...unsampled, teeth: molars(SEALED) }));
    await ask(root, theirs, child);
    await ask(root, theirs, unsampled);
    expect((await area.get(`/api/fad/supervision/${id}/sheet`)).children).toMatchObject([
      { id: row.id, absence: 'transferred' },
    ]);
    expect((await root.get(`${MODELS}/${theirs.id}/sampling`)).children).toBe(0);
  });
});

describe('nothing is lost', () => {
  test.each([
    ['the case', ({ row }) => `${CASES}/${row.id}`],
    ['the model', ({ theirs }) => `${MODELS}/${theirs.id}`],
  ])('deleting %s sends an unexamined case back', async (_, path) => {
    const made = await transferred({ consent: 'refused', consentDate: '2020-09-20' });
    const { ours, row } = made;
    await ningbo.delete(path(made));
    const back = { modelId: ours.id, grade: 2, className: '1', consent: 'refused' };
    expect(await get(admin, row)).toMatchObject(back);
    expect((await notices(admin))[0].title).toBe('一名儿童已转入');
    // At home it is deleted like any other.
    await admin.delete(`${CASES}/${row.id}`);
    expect(await root.rows(CASES, { ids: row.id })).toEqual([]);
  });

  test.each([
    ['erased there', ({ row }) => erase(admin, { child: row.childId })],
    ['replaced by another', ({ row }) => ningbo.change(CASES, row.id, newChild())],
  ])('a child who was %s does not go back', async (_, happen) => {
    for (const path of [
      ({ row }) => `${CASES}/${row.id}`,
      ({ theirs }) => `${MODELS}/${theirs.id}`,
    ]) {
      const made = await transferred();
      await happen(made);
      await ningbo.delete(path(made));
      expect(await root.rows(CASES, { ids: made.row.id })).toEqual([]);
    }
  });

  test('a child who was only joined to their other record still goes back', async () => {
    const { ours, theirs, row } = await setUp({ idCard: null });
    await root.post(`${CASES}/${row.id}/transfer`, { toModelId: theirs.id });
    const { idCard, gender, birthDate } = newChild();
    const numbered = { name: row.name, idCard, gender, birthDate };
    const other = await newCase(await newModel({ modelTypeId: FLUORIDE }), numbered);
    await ningbo.change(CASES, row.id, numbered);
    await ningbo.delete(`${CASES}/${row.id}`);
    expect(await get(admin, row)).toMatchObject({ modelId: ours.id, childId: other.childId });
  });

  test('an exam with nothing to treat counts where it was made, until the child is treated', async () => {
    const { ours, theirs, row } = await transferred(exam({ teeth: molars({ code: '0' }) }));
    const counts = async ({ id, modelTypeId, year, yearType }) =>
      (
        await root.get('/api/fad/statistics', {
          modelId: id,
          modelTypeId,
          year,
          yearType,
          by: 'hospital',
        })
      ).sum;
    const both = async () => [await counts(ours), await counts(theirs)];
    await ningbo.change(CASES, row.id, { note: '新同学' });
    expect(await both()).toMatchObject([
      { enrolled: 1, examined: 1, listed: 0 },
      { enrolled: 0, examined: 0, listed: 1 },
    ]);
    expect((await refusedEdit(ningbo, row, { examDate: null, teeth: {} }))[0]).toBe(409);
    expect(await refusal(admin, 'DELETE', `${MODELS}/${ours.id}`)).toMatch(/^409 .*仍计入/);
    await sealTheRest(row);
    expect(await both()).toMatchObject([
      { enrolled: 0, examined: 0, indicatedTeeth: 0, sealedChildren: 0 },
      { enrolled: 1, examined: 1, indicatedTeeth: 4, sealedChildren: 1, sealedTeeth: 4 },
    ]);
  });

  test('with its old model gone, an unexamined case is simply deleted', async () => {
    const { ours, row } = await transferred();
    await admin.delete(`${MODELS}/${ours.id}`);
    await ningbo.delete(`${CASES}/${row.id}`);
    expect(await root.rows(CASES, { ids: row.id })).toEqual([]);
  });

  test("neither side's undoing of an import takes the case", async () => {
    const [ours, theirs, child] = [await newModel(), await newModel({}, ningbo), newChild()];
    const first = await uploadRoster(admin, rosterCsv([child]), { modelId: ours.id });
    await ask(root, theirs, child);
    const list = rosterCsv([{ ...child, className: '9' }, newChild()]);
    const second = await uploadRoster(ningbo, list, { modelId: theirs.id });
    await admin.post(`${MODELS}/${ours.id}/imports/${first.data.importId}/undo`);
    await ningbo.post(`${MODELS}/${theirs.id}/imports/${second.data.importId}/undo`);
    expect(await ningbo.rows(CASES, { modelId: theirs.id })).toMatchObject([{ name: child.name }]);
  });

  test("the other hospital's exam can be neither deleted nor cleared", async () => {
    const { ours, theirs, row } = await transferred(exam({ teeth: molars(DUE) }));
    await admin.delete(`${MODELS}/${ours.id}`);
    expect(await refusal(ningbo, 'DELETE', `${CASES}/${row.id}`)).toMatch(/^409 .*转回/);
    expect(await refusal(ningbo, 'DELETE', `${MODELS}/${theirs.id}`)).toMatch(/^409/);
    expect((await refusedEdit(ningbo, row, { examDate: null, teeth: {} }))[0]).toBe(409);
  });

  test('its treatment can be changed only by someone who answers for it', async () => {
    const { ours, row } = await transferred(exam({ teeth: HALF_SEALED }));
    expect(await refusal(admin, 'DELETE', `${MODELS}/${ours.id}`)).toMatch(/^409 1名.*仍计入/);
    for (const change of [{ teeth: molars(DUE) }, { operatorId: theirDoctorId }]) {
      expect((await refusedEdit(ningbo, row, change))[0]).toBe(400);
    }
    expect((await ningbo.change(CASES, row.id, { note: '新同学' })).countedInId).toBe(ours.id);
    expect((await root.change(CASES, row.id, { teeth: molars(DUE) })).countedInId).toBeNull();
  });

  test('a fluoride application goes on counting where it was made', async () => {
    const { ours, row } = await transferred(exam(APPLIED), { modelTypeId: FLUORIDE });
    expect((await ningbo.change(CASES, row.id, { note: '新同学' })).countedInId).toBe(ours.id);
    expect((await refusedEdit(ningbo, row, { fluorideApplied: false }))[0]).toBe(400);
    expect(await refusal(ningbo, 'DELETE', `${CASES}/${row.id}`)).toMatch(/^409 .*另一家医院/);
    expect(await refusal(admin, 'DELETE', `${MODELS}/${ours.id}`)).toMatch(/^409 .*仍计入/);
  });

  test('a case that an import of 0.1.0 took goes back, with what the import had reset', async () => {
    const { ours, theirs, child, row } = await setUp({}, { modelTypeId: FLUORIDE });
    const before = {
      modelId: ours.id,
      className: '8',
      note: '怕疼',
      contraindications: ['asthma'],
      consent: 'refused',
      consentDate: '2020-09-20',
    };
    await ask(root, theirs, child);
    await site.query(`delete from transfer where case_id = ${row.id}`);
    await site.query(`insert into roster_import (model_id, file_name, moves, created_by)
      values (${theirs.id}, '名单.csv', '${JSON.stringify([{ caseId: row.id, before }])}', '旧版')`);
    await ningbo.delete(`${CASES}/${row.id}`);
    expect(await get(admin, row)).toMatchObject(before);
  });

  test.each(['case', 'import', 'model'])(
    'a fluoride walk-in elsewhere does not stop the first hospital removing its %s',
    async (what) => {
      const fluoride = { modelTypeId: FLUORIDE };
      const [ours, theirs] = [await newModel(fluoride), await newModel(fluoride, ningbo)];
      await newCase(theirs, {}, ningbo);
      const second = await ningbo.post(`${MODELS}/${theirs.id}/revisit`, REVISIT);
      const child = newChild();
      const { data } = await uploadRoster(admin, rosterCsv([child]), { modelId: ours.id });
      const walkIn = await ningbo.post(`${MODELS}/${second.id}/enrol`, child);
      const [first] = await admin.rows(CASES, { modelId: ours.id });
      expect(walkIn.firstCaseId).toBe(first.id);
      await {
        case: () => admin.delete(`${CASES}/${first.id}`),
        import: () => admin.post(`${MODELS}/${ours.id}/imports/${data.importId}/undo`),
        model: () => admin.delete(`${MODELS}/${ours.id}`),
      }[what]();
      expect(await root.rows(CASES, { childId: first.childId })).toMatchObject([
        { id: walkIn.id, firstCaseId: null },
      ]);
    },
  );
});
