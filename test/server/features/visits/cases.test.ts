import { describe, expect, test } from 'vitest';
import { PHONES } from '../../../support/client';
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

const { site, root, area, admin, doctor, ningbo, doctorId, newModel, newCase, newChild, exam } =
  await startProgramme();
const model = await newModel();
const DUE = { code: '0', indicated: true };
const INTACT = { code: '6', retention: 'intact' };
const wholeMouth = Object.fromEntries(
  [5, 6, 7, 8].flatMap((side) =>
    [1, 2, 3, 4, 5].map((place) => [side * 10 + place, { code: 'A' }]),
  ),
);

const review = (client, rows, rest) =>
  client.call('POST', `${CASES}/review`, {
    body: { cases: rows.map(({ id, version }) => ({ id, version })), ...rest },
  });
const progressOf = async ({ id }) => (await admin.get(`${MODELS}/progress`, { ids: id }))[0];

describe('a case', () => {
  test('goes from the roster, through waiting, to finished, whatever status is sent', async () => {
    const row = await newCase(model, { status: 3, verify: 1, hospitalId: 3 });
    expect(row).toMatchObject({
      status: 1,
      verify: 0,
      followUp: 2,
      hospitalId: model.hospitalId,
      teeth: {},
    });
    const waiting = await doctor.change(CASES, row.id, exam({ teeth: molars(DUE) }));
    expect(waiting).toMatchObject({ status: 2, operatorId: null, treatmentDate: null });
    const teeth = molars(SEALED, {
      26: { ...DUE, sealed: false, reason: 'uncooperative' },
      36: { code: '1' },
      55: { code: 'B' },
    });
    const done = await doctor.change(CASES, row.id, {
      teeth,
      operatorId: doctorId,
      treatmentDate: '2020-10-05',
    });
    expect(done).toMatchObject({
      status: 3,
      teeth,
      sealedTeeth: 2,
      examDate: '2020-10-02',
      treatmentDate: '2020-10-05',
    });
  });

  test('is held to the clinical rules by the server', async () => {
    const row = await newCase(model);
    const [outsider] = await area.rows('/api/sys/doctor', { phone: PHONES.supervisor });
    const before = await site.contents();
    for (const [values, field] of [
      [{ teeth: molars(SEALED, { 16: { ...SEALED, code: '1' } }) }, 'teeth'],
      [{ teeth: molars({ code: '0\u0000' }) }, 'teeth'],
      [{ teeth: molars({ ...DUE, surfaces: { buccal: { sealed: true } } }) }, 'teeth'],
      [{ teeth: [] }, 'teeth'],
      [{ consent: 'refused' }, 'consent'],
      [{ treatmentDate: '2999-01-01' }, 'treatmentDate'],
      [{ examinerId: outsider.id }, 'examinerId'],
      [{ answers: { 1: '从不' } }, 'answers'],
      [{ birthDate: '2013-01-01' }, 'birthDate'],
    ]) {
      const body = { version: 1, ...exam({ teeth: molars(SEALED) }), ...values };
      const { code, data } = await area.call('PUT', `${CASES}/${row.id}`, { body });
      expect([code, Object.keys(data.errors)], JSON.stringify(values)).toEqual([400, [field]]);
    }
    expect(await site.contents()).toEqual(before);
  });

  test('records surfaces in a buccal deployment, and still counts teeth', async () => {
    const shanxi = await site.signIn(PHONES.superAdmin, { host: 'sx.localhost' });
    const [{ id: examinerId, hospitalId }] = await shanxi.rows('/api/sys/doctor');
    const there = await newModel({ hospitalId }, shanxi);
    const teeth = molars(
      { code: '8' },
      { 36: { ...DUE, surfaces: { occlusal: { sealed: true }, buccal: { sealed: true } } } },
    );
    const row = await newCase(there, exam({ teeth, examinerId, operatorId: examinerId }), shanxi);
    expect(row).toMatchObject({ sealedTeeth: 1, teeth: { 36: { sealed: true } } });
  });

  test('keeps what it asked when the question is edited', async () => {
    const [asked] = await root.rows('/api/fad/template');
    const row = await newCase(
      model,
      exam({ teeth: molars(SEALED), answers: { [asked.id]: '一次' } }),
    );
    await root.change('/api/fad/template', asked.id, {
      question: '改过的题目',
      options: ' 是 \n\n否\n是',
    });
    const edited = await doctor.change(CASES, row.id, { note: '补记' });
    expect(edited.answers).toEqual({ [asked.id]: '一次' });
    expect(edited.form.questions[0].text).toBe(asked.question);
    const { form } = await doctor.get(`${MODELS}/${model.id}/sheet`);
    expect(form.questions[0]).toMatchObject({ text: '改过的题目', options: ['是', '否'] });
  });

  test('is one per child, round and edition', async () => {
    const { idCard, name, gender, birthDate } = await newCase(model);
    const again = async (other) =>
      (
        await admin.call('POST', CASES, {
          body: { modelId: other.id, idCard, name, gender, birthDate },
        })
      ).code;
    expect([
      await again(await newModel()),
      await again(await newModel({ year: 2021 })),
      await again(await newModel({ modelTypeId: FLUORIDE })),
    ]).toEqual([409, 200, 200]);
    const body = { modelId: model.id, ...newChild({ idCard: null }) };
    await doctor.post(CASES, body);
    expect((await doctor.call('POST', CASES, { body })).data.errors).toEqual({
      name: expect.stringMatching(/^该儿童已在名单中。参见个案“/),
    });
  });
});

describe('personal fields', () => {
  const trailOf = async ({ id }) =>
    site.query(
      `select action, changes from audit where resource = 'diagnose' and row_id = ${id} order by id`,
    );

  test('are masked in lists and sheets, and revealing or reading them is logged', async () => {
    const row = await newCase(model);
    const listed = async (query) =>
      (await doctor.rows(CASES, { idCard: row.idCard.toLowerCase(), ...query }))[0];
    const masks = {
      idCard: '3301**************',
      guardianPhone: `128****${row.guardianPhone.slice(-4)}`,
    };
    expect(await listed()).toMatchObject(masks);
    expect(
      (await doctor.get(`${MODELS}/${model.id}/sheet`)).cases.find(({ id }) => id === row.id),
    ).toMatchObject(masks);
    expect([
      await listed({ reveal: true }),
      await listed({ reveal: 'export' }),
      await doctor.get(`${CASES}/${row.id}`),
    ]).toEqual([row, row, row]);
    const trail = await trailOf(row);
    expect(trail.map(({ action }) => action)).toEqual(['create', 'reveal', 'export', 'read']);
    expect(trail[0].changes).toMatchObject({ idCard: 'changed', guardianPhone: 'changed' });
  });

  test('are never saved as their masks, and cannot be spelt out by filter or sort', async () => {
    const row = await newCase(model);
    const [listed] = await doctor.rows(CASES, { ids: row.id });
    expect(await doctor.put(`${CASES}/${row.id}`, { ...listed, note: '改' })).toMatchObject({
      idCard: row.idCard,
      guardianPhone: row.guardianPhone,
    });
    expect((await refusedEdit(doctor, row, { guardianPhone: '128****9999' }))[0]).toBe(400);
    for (const query of [{ idCard: '330199' }, { guardianPhone: '1287' }, { order: '+idCard' }]) {
      expect((await doctor.call('GET', `${CASES}/list`, { query })).code).toBe(400);
    }
    expect(await doctor.rows(CASES, { keyword: '330199' })).toEqual([]);
  });
});

test('review takes all or none, of the versions that were seen, and only a change of findings undoes it', async () => {
  const own = await newModel();
  const [one, other] = [
    await newCase(own, exam({ teeth: molars(SEALED) })),
    await newCase(own, exam({ teeth: molars(SEALED) })),
  ];
  const absent = await newCase(own, { absence: 'leave' });
  expect((await review(admin, [one], { verify: 2 })).data.errors).toEqual({ reason: '不能为空' });
  expect((await review(admin, [one, absent], { verify: 1 })).message).toContain('尚未检查');
  expect((await review(admin, [one, { ...other, version: 9 }], { verify: 1 })).code).toBe(409);
  expect(await progressOf(own)).toMatchObject({
    enrolled: 3,
    examined: 2,
    toReview: 2,
    sealedTeeth: 8,
  });

  await review(admin, [one], { verify: 1 });
  await review(area, [other], { verify: 2, reason: '牙位有误' });
  expect(await progressOf(own)).toMatchObject({
    enrolled: 3,
    examined: 1,
    toReview: 0,
    rejected: 1,
    sealedTeeth: 4,
  });
  expect(await doctor.rows(CASES, { modelId: own.id, verify: 2 })).toMatchObject([
    { id: other.id, rejectReason: '牙位有误' },
  ]);
  const parent = await site.anonymous();
  const token = await doctor.post(`${CASES}/${one.id}/link`);
  const parentSees = async () =>
    JSON.stringify(await parent.call('GET', `/api/parent/report/${token}`));
  expect(await parentSees()).toContain('"sealed":true');
  await review(admin, [one], { verify: 2, reason: '牙位有误' });
  expect(await parentSees()).not.toContain('"sealed":true');
  const stored = await doctor.get(`${CASES}/${one.id}`);
  for (const values of [
    { consentDate: '2020-10-01' },
    { note: '已核对' },
    { ...stored, version: 3, className: '2' },
  ]) {
    expect(await doctor.change(CASES, one.id, values)).toMatchObject({
      verify: 2,
      rejectReason: '牙位有误',
    });
    expect(await parentSees()).not.toContain('"sealed":true');
  }
  const teeth = molars(SEALED, { 16: { code: '1' } });
  expect(await doctor.put(`${CASES}/${other.id}`, { version: 1, teeth })).toMatchObject({
    verify: 0,
    rejectReason: null,
  });
});

describe('sittings', () => {
  const OCTOBER = { operatorId: doctorId, treatedOn: '2020-10-02', material: '树脂', batch: 'A1' };
  let serial = 0;
  const newColleague = async () =>
    admin.post('/api/sys/doctor', {
      level: 1,
      departmentId: (await admin.get(`/api/sys/doctor/${doctorId}`)).departmentId,
      name: '同事',
      phone: String(12_800_009_100 + ++serial),
    });
  const halfSealed = (values) =>
    newCase(
      model,
      exam({
        teeth: molars(SEALED, { 36: DUE, 46: DUE }),
        material: '树脂',
        batch: 'A1',
        ...values,
      }),
    );
  const correct = async (client, row, sittings, values) => {
    const { version } = await root.get(`${CASES}/${row.id}`);
    return client.call('PUT', `${CASES}/${row.id}/sittings`, {
      body: { version, sittings, ...values },
    });
  };

  test('credit each tooth to the save that sealed it, and any of them can be corrected', async () => {
    const [colleague, row] = [await newColleague(), await halfSealed()];
    const november = { operatorId: colleague.id, treatedOn: '2020-11-05' };
    const done = await doctor.change(CASES, row.id, {
      teeth: molars({ ...SEALED, operatorId: 1, treatedOn: '1999-01-01' }),
      operatorId: colleague.id,
      treatmentDate: '2020-11-05',
    });
    const late = { ...SEALED, ...november };
    expect(done.teeth).toEqual(molars({ ...SEALED, ...OCTOBER }, { 36: late, 46: late }));
    expect(await refusedEdit(doctor, row, { examDate: '2020-10-03' })).toEqual([
      400,
      { examDate: '不能晚于第一次操作（2020-10-02）' },
    ]);

    await review(admin, [done], { verify: 1 });
    const meant = { ...OCTOBER, treatedOn: '2020-10-03', batch: 'B2' };
    const { data } = await correct(doctor, row, [{ ...meant, teeth: [16] }]);
    expect(data).toMatchObject({
      verify: 0,
      operatorId: colleague.id,
      treatmentDate: '2020-11-05',
      teeth: { 16: meant, 26: OCTOBER, 36: november },
    });

    const [outsider] = await area.rows('/api/sys/doctor', { phone: PHONES.supervisor });
    for (const [sitting, field] of [
      [{ teeth: [55] }, 'teeth'],
      [{ teeth: [16, 16] }, 'sittings'],
      [{ operatorId: null }, 'sittings'],
      [{ operatorId: outsider.id }, 'operatorId'],
      [{ treatedOn: '2020-10-01' }, 'treatmentDate'],
      [{ treatedOn: '2024-10-01' }, 'treatmentDate'],
    ]) {
      const answer = await correct(area, row, [{ ...meant, teeth: [16], ...sitting }]);
      expect([answer.code, Object.keys(answer.data.errors)]).toEqual([400, [field]]);
    }
    expect((await correct(ningbo, row, [{ ...meant, teeth: [16] }])).code).toBe(404);
  });

  test('that are backdated are held to the staff list, and keep their doctor from deletion', async () => {
    const [colleague, row] = [
      await newColleague(),
      await halfSealed({ treatmentDate: '2020-10-08' }),
    ];
    const [outsider] = await area.rows('/api/sys/doctor', { phone: PHONES.supervisor });
    const backdated = { teeth: molars(SEALED), treatmentDate: '2020-10-03' };
    expect(await refusedEdit(area, row, { ...backdated, operatorId: outsider.id })).toEqual([
      400,
      { operatorId: '不是执行医院的医生' },
    ]);
    expect(
      await doctor.change(CASES, row.id, { ...backdated, operatorId: colleague.id }),
    ).toMatchObject({ operatorId: doctorId, teeth: { 36: { operatorId: colleague.id } } });
    const deletion = () => admin.call('DELETE', `/api/sys/doctor/${colleague.id}`);
    expect(await deletion()).toMatchObject({
      code: 409,
      message: '“同事”仍被1条个案记录使用，不能删除',
    });
    await doctor.change(CASES, row.id, { teeth: row.teeth });
    expect((await deletion()).code).toBe(200);
  });

  test("from before a transfer stay as they are, but for a user who has that model's work", async () => {
    const [{ id: operatorId }] = await ningbo.rows('/api/sys/doctor');
    const [there, row] = [await newModel({}, ningbo), await halfSealed()];
    const theirs = { ...SEALED, ...OCTOBER, operatorId, modelId: there.id };
    const teeth = molars(DUE, { 16: theirs, 26: theirs });
    await site.query(
      `update diagnose set teeth = '${JSON.stringify(teeth)}', operator_id = ${operatorId},
        counted_in_id = ${there.id} where id = ${row.id}`,
    );
    const LOCKED = [400, { teeth: expect.stringContaining('转入前封闭') }];
    expect(await refusedEdit(doctor, row, { teeth: { ...teeth, 16: DUE } })).toEqual(LOCKED);
    expect(await refusedEdit(doctor, row, { operatorId: doctorId })).toEqual(LOCKED);
    expect((await correct(admin, row, [{ ...OCTOBER, teeth: [16] }])).code).toBe(400);
    expect(await refusedEdit(doctor, row, { teeth: molars(SEALED) })).toEqual([
      400,
      { operatorId: '不是执行医院的医生' },
    ]);
    const own = { teeth: molars(SEALED), operatorId: doctorId, treatmentDate: '2020-11-05' };
    expect((await doctor.change(CASES, row.id, own)).teeth).toMatchObject({
      16: theirs,
      36: { operatorId: doctorId },
    });
    expect(await doctor.change(CASES, row.id, { teeth })).toMatchObject({ operatorId, teeth });
    const sheet = await doctor.get(`${MODELS}/${model.id}/sheet`);
    expect(sheet.foreignModelIds).toEqual([there.id]);
    const { data } = await correct(root, row, [
      { ...OCTOBER, operatorId, batch: 'C3', teeth: [16] },
    ]);
    expect(data.teeth[16]).toEqual({ ...theirs, batch: 'C3' });
  });
});

describe('what is unlikely', () => {
  const SOUND = { code: '0' };

  test('in a tooth needs confirming each time, unless the earlier exam was rejected', async () => {
    const child = newChild();
    const inYear = (year) =>
      newModel({ year, startDate: `${year}-10-01`, endDate: `${year}-10-09` });
    const visit = async (year, teeth) =>
      newCase(await inYear(year), {
        ...child,
        ...exam({ teeth, consentDate: `${year}-09-20` }, `${year}-10-02`),
      });
    await visit(2020, molars(SOUND, { 16: { code: '1' }, 26: { code: '3' }, 36: SEALED }));
    const second = await visit(2021, molars({ code: '9' }, { 46: { code: '4' } }));
    const row = await newCase(await inYear(2022), child);
    const { earlierExams } = await doctor.get(`${MODELS}/${row.modelId}/sheet`);
    expect(earlierExams[row.id].map(({ sealedOn }) => sealedOn)).toEqual([
      { 36: '2020-10-02' },
      {},
    ]);

    await review(admin, [second], { verify: 2, reason: '录错' });
    const teeth = molars(SOUND, { 26: { code: '3' } });
    const found = { teeth, examinerId: doctorId, examDate: '2022-10-02' };
    const message = '16 牙在 2020-10-02 检查时为“龋”，本次却是“无龋”。请核实，确认无误后才能保存';
    expect(
      await doctor.call('PUT', `${CASES}/${row.id}`, { body: { version: 1, ...found } }),
    ).toEqual({
      code: 400,
      message,
      data: {
        errors: { confirmed: message },
        question: { kind: 'confirm', doubts: ['toothChange'] },
      },
    });
    const saved = await doctor.change(CASES, row.id, { ...found, confirmed: ['toothChange'] });
    expect(await refusedEdit(doctor, row, { ...saved, teeth: molars(SOUND) })).toEqual([
      400,
      { confirmed: expect.stringMatching(/^26 牙.*已充填无龋/) },
    ]);
    await doctor.change(CASES, row.id, { teeth: { ...teeth, 46: { code: '1' } } });
    expect(
      await site.query(`select changes from audit where action = 'confirm' and row_id = ${row.id}`),
    ).toEqual([{ changes: { confirmed: { from: [], to: ['toothChange'] } } }]);
  });

  test('in a date is refused when it is set, and leaves an old case editable', async () => {
    const row = await newCase(model);
    const on = (day) => exam({ teeth: molars(SOUND) }, day);
    for (const [values, field, words] of [
      [on('1901-10-02'), 'examDate', '出生日期'],
      [on('2019-10-02'), 'examDate', '须在 2020-01-01 至 2021-12-31 之间'],
      [on('2022-01-01'), 'examDate', '相差太远'],
      [exam({ teeth: molars(SEALED), treatmentDate: '2022-01-01' }), 'treatmentDate', '相差太远'],
      [{ consent: 'given', consentDate: '1901-01-01' }, 'consentDate', '出生日期'],
      [{ consent: 'refused', consentDate: '2019-01-01' }, 'consentDate', '相差太远'],
    ]) {
      expect(await refusedEdit(doctor, row, values)).toEqual([
        400,
        { [field]: expect.stringContaining(words) },
      ]);
    }
    await doctor.change(CASES, row.id, on('2021-12-31'));
    await site.query(
      `update diagnose set exam_date = '2015-01-01', consent_date = '1901-01-01' where id = ${row.id}`,
    );
    await doctor.change(CASES, row.id, { teeth: molars(DUE) });
    expect(
      await doctor.change(CASES, row.id, { consent: 'withdrawn', consentDate: '2024-03-01' }),
    ).toMatchObject({ status: 3, examDate: '2015-01-01' });
  });

  test('in a consent dated after the first treatment needs confirming, once for each date', async () => {
    const row = await newCase(model, exam({ teeth: molars(SEALED) }));
    const late = { consentDate: '2020-10-06' };
    expect(await refusedEdit(doctor, row, { ...late, confirmed: ['toothChange'] })).toEqual([
      400,
      { confirmed: expect.stringContaining('同意书日期（2020-10-06）晚于操作日期（2020-10-02）') },
    ]);
    await doctor.change(CASES, row.id, { ...late, confirmed: ['lateConsent'] });
    expect(await doctor.change(CASES, row.id, { note: '补交' })).toMatchObject(late);
    expect((await refusedEdit(doctor, row, { consentDate: '2020-10-07' }))[0]).toBe(400);
  });
});

describe('a revisit', () => {
  test('for sealant rechecks the sealed children, and counts new teeth but not resealed ones', async () => {
    const first = await newModel({ year: 2019, startDate: '2019-10-01' });
    const quota = await area.post('/api/fad/quota', {
      hospitalId: first.hospitalId,
      modelTypeId: 1,
      year: 2019,
      amount: 100,
    });
    const sealed = await newCase(first, exam({ teeth: molars(SEALED, { 46: { code: '8' } }) }));
    await newCase(first, exam({ teeth: molars({ code: '0' }) }));
    const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, REVISIT);
    expect(revisit).toMatchObject({
      year: 2019,
      yearType: 2,
      doctorIds: [doctorId],
      name: `${first.name}复查`,
    });
    const [row, ...others] = await doctor.rows(CASES, { modelId: revisit.id });
    expect([row.firstCaseId, others, (await doctor.get(`${CASES}/${sealed.id}`)).followUp]).toEqual(
      [sealed.id, [], 1],
    );
    expect(
      (await admin.call('POST', `${MODELS}/${first.id}/revisit`, { body: REVISIT })).message,
    ).toBe('没有待复查的儿童');
    expect(
      (await doctor.call('POST', CASES, { body: { modelId: revisit.id, ...newChild() } })).code,
    ).toBe(400);

    expect(
      await refusedEdit(doctor, row, exam({ teeth: molars({ code: '0' }) }, '2021-04-02')),
    ).toEqual([400, { teeth: '16 牙初诊时已封闭，须记录保留情况' }]);
    const teeth = molars(INTACT, {
      26: { code: '0', retention: 'lost', resealed: true },
      46: SEALED,
    });
    expect(await doctor.change(CASES, row.id, exam({ teeth }, '2021-04-02'))).toMatchObject({
      status: 3,
      teeth,
      sealedTeeth: 1,
    });
    expect(await admin.get('/api/fad/quota/progress', { ids: quota.id })).toEqual([
      { id: quota.id, done: 4 },
    ]);
    expect((await refusedEdit(doctor, sealed, { teeth: molars(SEALED) }))[0]).toBe(409);
    expect((await doctor.get(`${MODELS}/${revisit.id}/sheet`)).lastVisits[row.id].teeth).toEqual(
      sealed.teeth,
    );
  });

  test('may be a sample, and deleting it unexamined frees the children again', async () => {
    const first = await newModel();
    for (let count = 0; count < 5; count++) {
      await newCase(first, exam({ teeth: molars(SEALED) }));
    }
    const followed = async () =>
      (await admin.rows(CASES, { modelId: first.id, followUp: 1 })).length;
    const sample = await admin.post(`${MODELS}/${first.id}/revisit`, {
      ...REVISIT,
      samplePercent: 30,
    });
    expect([(await progressOf(sample)).enrolled, await followed()]).toEqual([2, 2]);
    await admin.delete(`${MODELS}/${sample.id}`);
    expect(await followed()).toBe(0);
    expect((await admin.call('DELETE', `${MODELS}/${first.id}`)).message).toContain(
      '仍被5条个案记录使用',
    );
  });

  test('for fluoride takes the whole roster and newcomers, and counts each child once', async () => {
    const values = { modelTypeId: FLUORIDE, year: 2018 };
    const [first, elsewhere] = [await newModel(values), await newModel(values)];
    const quota = await area.post('/api/fad/quota', {
      hospitalId: first.hospitalId,
      ...values,
      amount: 10,
    });
    const applied = (day) =>
      exam({ teeth: wholeMouth, fluorideApplied: true, fluorideMethod: 1 }, day);
    await newCase(first, applied());
    await newCase(first);
    const { id, name, gender, birthDate, idCard } = await newCase(elsewhere, applied());
    const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, REVISIT);
    const newcomer = await doctor.post(`${MODELS}/${revisit.id}/enrol`, {
      name,
      gender,
      birthDate,
      idCard,
    });
    expect(newcomer.firstCaseId).toBe(id);
    // This child's first visit is keyed in after the revisit.
    const late = newChild();
    await doctor.post(`${MODELS}/${revisit.id}/enrol`, late);
    await newCase(elsewhere, { ...late, ...applied() });
    for (const row of await doctor.rows(CASES, { modelId: revisit.id })) {
      await doctor.change(CASES, row.id, applied('2021-04-02'));
    }
    expect(await progressOf(revisit)).toMatchObject({ enrolled: 4, fluorideChildren: 4 });
    expect(await admin.get('/api/fad/quota/progress', { ids: quota.id })).toEqual([
      { id: quota.id, done: 4 },
    ]);
  });
});

test('a fluoride revisit keeps lasting contraindications, and learns of a withdrawal', async () => {
  const first = await newModel({ modelTypeId: FLUORIDE, year: 2017 });
  const row = await newCase(first, {
    consent: 'given',
    consentDate: '2020-09-20',
    contraindications: ['asthma', 'ulcer'],
  });
  const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, REVISIT);
  await doctor.change(CASES, row.id, { consent: 'withdrawn' });
  expect(await doctor.rows(CASES, { modelId: revisit.id })).toMatchObject([
    { status: 1, contraindications: ['asthma'], consent: 'withdrawn' },
  ]);
});

describe('scope', () => {
  test('a doctor sees the models they are assigned to, and no others of their hospital', async () => {
    const own = await newModel();
    const row = await newCase(own);
    await admin.change(MODELS, own.id, { doctorIds: [] });
    const codes = [
      await doctor.call('GET', `${MODELS}/${own.id}`),
      await doctor.call('GET', `${CASES}/${row.id}`),
    ];
    expect(codes.map(({ code }) => code)).toEqual([404, 404]);
  });

  test('a hospital engaged from another city sees the school, and the work counts where the school is', async () => {
    const school = await area.post('/api/sys/school', {
      name: '外聘小学',
      type: 2,
      regionCode: '330127',
    });
    const { hospitalId } = await ningbo.get('/user');
    const visit = await newModel({ schoolId: school.id, hospitalId }, area);
    const row = await newCase(visit, {}, ningbo);
    const path = `/api/sys/school/${school.id}`;
    expect((await ningbo.get(path)).name).toBe('外聘小学');
    expect((await ningbo.call('PUT', path, { body: { version: 1, name: '改名' } })).code).toBe(403);
    expect(await area.rows(CASES, { ids: row.id })).toHaveLength(1);
    await root.change('/api/sys/school', school.id, { regionCode: '330302' });
    expect(await area.rows(CASES, { ids: row.id })).toHaveLength(1);
    await root.change(MODELS, visit.id, { regionCode: '330302' });
    expect(await area.rows(CASES, { ids: row.id })).toEqual([]);
  });

  test("a child's history shows earlier visits from anywhere, but not later ones or a stranger's", async () => {
    const child = newChild();
    const [{ id: examinerId }] = await ningbo.rows('/api/sys/doctor');
    const visit = async (year, client, values = {}) =>
      newCase(
        await newModel({ year }, client),
        {
          ...child,
          examDate: `${year}-10-02`,
          examinerId: client === admin ? doctorId : examinerId,
          teeth: molars({ code: '0' }),
          ...values,
        },
        client,
      );
    await visit(2015, ningbo);
    const own = await visit(2016, admin);
    await visit(2017, ningbo);
    const stranger = await visit(2022, admin, { name: '别的名字' });
    const years = async ({ id }) =>
      (await doctor.get(`${CASES}/${id}/history`)).map((each) => [each.year, each.id]);
    expect(await years(own)).toEqual([
      [2016, own.id],
      [2015, null],
    ]);
    expect(await years(stranger)).toEqual([[2022, stranger.id]]);
  });

  test('a model type reaches only the hospitals it lists', async () => {
    const [{ hospitalId: hangzhouId }, { hospitalId: ningboId }] = [
      await admin.get('/user'),
      await ningbo.get('/user'),
    ];
    const type = await root.post(`${MODELS}/type`, {
      name: '限定类型',
      type: 1,
      viewerIds: [hangzhouId],
      managerIds: [ningboId],
    });
    const has = async (client, list) =>
      (await client.get(`${MODELS}/type/list/${list}`, { perPage: 99 })).list.some(
        ({ id }) => id === type.id,
      );
    const supervisor = await site.signIn(PHONES.supervisor);
    const people = [area, admin, doctor, ningbo, supervisor];
    expect(await Promise.all(people.map((client) => has(client, 'self/viewed')))).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
    expect(await Promise.all(people.map((client) => has(client, 'self')))).toEqual([
      true,
      false,
      false,
      true,
      false,
    ]);
    await expect(newModel({ modelTypeId: type.id })).rejects.toThrow('403');
    expect(
      await root.get(`${MODELS}/type/list/all`, { perPage: 2, page: 2, order: '+id' }),
    ).toEqual({
      total: 3,
      list: [{ id: type.id, name: '限定类型', type: 1, color: '#597CFF', revisitMonths: 6 }],
    });
  });
});

test('models are made for many schools at once, or for none', async () => {
  const schools = (await admin.rows('/api/sys/school', { type: 2, order: '+id' })).slice(0, 3);
  const [foreign] = await ningbo.rows('/api/sys/school', { order: '+id' });
  const body = {
    modelTypeId: 1,
    year: 2023,
    startDate: '2023-10-01',
    endDate: '2023-10-09',
    schoolIds: schools.map(({ id }) => id),
  };
  const refusal = async (patch) =>
    Object.keys(
      (await admin.call('POST', `${MODELS}/batch`, { body: { ...body, ...patch } })).data.errors,
    );
  expect(await refusal({ schoolIds: [...body.schoolIds, foreign.id] })).toEqual(['schoolId']);
  expect(await refusal({ endDate: '2023-09-30' })).toEqual(['endDate']);
  await admin.post(`${MODELS}/batch`, body);
  expect((await admin.rows(MODELS, { year: 2023, order: '+id' })).map(({ name }) => name)).toEqual(
    schools.map(({ name }) => `${name} 2023年窝沟封闭`),
  );
  expect(await admin.get(`${MODELS}/year/list`)).toContain(2023);
});
