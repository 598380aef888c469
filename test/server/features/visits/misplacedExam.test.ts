import { describe, expect, test } from 'vitest';
import { png, upload } from '../../../support/files';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const { site, root, area, admin, doctor, ningbo, doctorId, newChild, newModel, newCase, exam } =
  await startProgramme();
const parent = await site.anonymous();
const { departmentId, name: doctorName } = await admin.get(`/api/sys/doctor/${doctorId}`);
const second = await admin.post('/api/sys/doctor', {
  name: '次医生',
  phone: '12893100001',
  level: 3,
  departmentId,
});
const model = await newModel();
const DUE = { code: '0', indicated: true };
const CONSENT = { consent: 'given', consentDate: '2020-09-21' };
const PRIMARY = Object.fromEntries(
  [5, 6, 7, 8].flatMap((side) => [1, 2, 3, 4, 5].map((at) => [side * 10 + at, { code: 'A' }])),
);

const fresh = ({ id }) => admin.get(`${CASES}/${id}`);
const act = ({ id }, action, body = {}, client = doctor) =>
  client.call('POST', `${CASES}/${id}/${action}`, { body });
const actionsOn = async ({ id }) =>
  (await site.query(`select action from audit where resource = 'diagnose' and row_id = ${id}`)).map(
    ({ action }) => action,
  );

/** The second doctor seals two teeth from one batch, and the demo's the rest from another. */
async function twoSittings(within = model, values = {}, batches = ['A1', 'B2']) {
  const teeth = molars(DUE, { 16: SEALED, 26: SEALED });
  const first = { teeth, operatorId: second.id, material: '树脂', batch: batches[0] };
  const { id } = await newCase(within, exam({ ...first, ...values }));
  return doctor.change(CASES, id, {
    teeth: molars(SEALED),
    operatorId: doctorId,
    treatmentDate: '2020-10-08',
    batch: batches[1],
  });
}

describe('sittings', () => {
  test('a batch leads to every child of any sitting, exactly and within scope', async () => {
    const [early, late] = [
      await twoSittings(model, {}, ['R-17', null]),
      await twoSittings(model, {}, ['R-170', 'R-17']),
    ];
    await twoSittings(model, {}, ['R-170', 'R-1']);
    const fluoride = await newCase(
      await newModel({ modelTypeId: FLUORIDE }),
      exam({ teeth: PRIMARY, fluorideApplied: true, fluorideMethod: 1, batch: 'R-17' }),
    );
    const found = async (client, query = {}) =>
      (await client.rows(CASES, { batch: 'R-17', ...query })).map(({ id }) => id);
    const all = [fluoride.id, late.id, early.id];
    expect([await found(root), await found(doctor, { reveal: 'export' })]).toEqual([all, all]);
    expect(await found(admin, { modelId: model.id, consent: 'given' })).toEqual(all.slice(1));
    expect([await found(ningbo), await found(admin, { consent: 'refused' })]).toEqual([[], []]);
  });

  test('reach the parents and the log by name, and keep their dentist', async () => {
    const row = await twoSittings();
    const report = await doctor.get(`${CASES}/${row.id}/report`);
    expect(report.sittings).toEqual([
      { treatedOn: '2020-10-02', operatorName: '次医生', teeth: [16, 26] },
      { treatedOn: '2020-10-08', operatorName: doctorName, teeth: [36, 46] },
    ]);
    expect(report.teeth).toEqual(molars(SEALED));
    expect(JSON.stringify(report)).not.toMatch(/operatorId|树脂|A1|B2/);
    await act(row, 'clearExam');
    const log = JSON.stringify(await root.rows('/api/sys/log/operation', { action: 'update' }));
    expect(log).toContain('已封闭；2020-10-02；树脂；批号 A1；次医生');
    await twoSittings();
    expect((await admin.call('DELETE', `/api/sys/doctor/${second.id}`)).code).toBe(409);
  });
});

describe('an exam on the wrong child', () => {
  test('is cleared with its review and link, and the child and their consent stay', async () => {
    const photos = [await upload(doctor, png(11))];
    const row = await twoSittings(model, { photos, note: '家长来电' });
    const token = await doctor.post(`${CASES}/${row.id}/link`);
    await admin.post(`${CASES}/review`, {
      cases: [{ id: row.id, version: row.version }],
      verify: 1,
    });
    expect((await act(row, 'clearExam', {}, ningbo)).code).toBe(404);
    expect((await act(row, 'clearExam')).data).toMatchObject({
      status: 1,
      verify: 0,
      examDate: null,
      examinerId: null,
      operatorId: null,
      batch: null,
      photos: [],
      sealedTeeth: 0,
      sittingOperatorIds: [],
      childId: row.childId,
      consent: 'given',
      note: '家长来电',
    });
    expect((await fresh(row)).teeth).toEqual({});
    expect((await act(row, 'clearExam')).code).toBe(409);
    await doctor.change(CASES, row.id, exam({ teeth: molars(SEALED) }));
    expect((await parent.call('GET', `/api/parent/report/${token}`)).code).toBe(404);
    expect(await actionsOn(row)).toEqual(expect.arrayContaining(['clearExam', 'revokeLink']));
  });

  test('moves with its stamps and photos, and its place in the revisit', async () => {
    const own = await newModel();
    const row = await twoSittings(own, { photos: [await upload(doctor, png(12))] });
    const target = await newCase(own, { ...CONSENT, absence: 'leave' });
    const token = await doctor.post(`${CASES}/${row.id}/link`);
    await admin.post(`${CASES}/review`, {
      cases: [{ id: row.id, version: row.version }],
      verify: 1,
    });
    const revisit = await admin.post(`${MODELS}/${own.id}/revisit`, REVISIT);
    const progress = () => admin.get(`${MODELS}/progress`, { ids: own.id });
    const [counted] = await progress();

    const { data } = await act(row, 'moveExam', { targetId: target.id }, admin);
    expect(data).toMatchObject({ status: 1, photos: [], followUp: 2 });
    const moved = await fresh(target);
    expect(moved.teeth).toEqual(row.teeth);
    expect(moved).toMatchObject({
      ...CONSENT,
      name: target.name,
      childId: target.childId,
      status: 3,
      verify: 0,
      absence: null,
      treatmentDate: '2020-10-08',
      batch: 'B2',
      sittingOperatorIds: [second.id, doctorId],
      photos: [{ key: row.photos[0].key }],
    });
    expect(
      await site.query(`select row_id from attachment where key = '${moved.photos[0].key}'`),
    ).toEqual([{ row_id: target.id }]);
    expect(await progress()).toEqual([{ ...counted, toReview: 1 }]);
    expect(await admin.rows(CASES, { modelId: revisit.id })).toMatchObject([
      { childId: target.childId, firstCaseId: target.id },
    ]);
    expect(await site.query(`select from report_link where token = '${token}'`)).toEqual([]);
    expect(await actionsOn(row)).toContain('moveExam');
    expect(await actionsOn(target)).toContain('receiveExam');
  });

  test("joins the revisit of the other child's model", async () => {
    const [own, other] = [await newModel(), await newModel()];
    const [row, classmate] = [await twoSittings(own), await twoSittings(other)];
    const target = await newCase(other, CONSENT);
    const revisit = await admin.post(`${MODELS}/${other.id}/revisit`, REVISIT);
    expect((await act(row, 'moveExam', { targetId: target.id }, admin)).code).toBe(200);
    expect(await admin.rows(CASES, { modelId: revisit.id })).toMatchObject([
      { childId: target.childId, firstCaseId: target.id },
      { firstCaseId: classmate.id },
    ]);
  });

  test("asks about the other child's consent and teeth, and may name a dentist who has left", async () => {
    const row = await twoSittings();
    const child = newChild();
    const lastYear = await newModel({ year: 2019, startDate: '2019-10-01', endDate: '2019-10-09' });
    const decayed = { consentDate: '2019-09-20', teeth: molars({ code: '1' }) };
    await newCase(lastYear, { ...child, ...exam(decayed, '2019-10-02') });
    const target = await newCase(model, { ...child, ...CONSENT, consentDate: '2020-10-05' });
    const { hospitalId } = await ningbo.get('/api/sys/user/info');
    const employ = (id) =>
      site.query(`update account set hospital_id = ${id} where id = ${second.id}`);
    await employ(hospitalId);
    const { data } = await act(row, 'moveExam', { targetId: target.id });
    expect(data.errors.confirmed).toMatch(/16 牙在 2019-10-02.*晚于操作日期（2020-10-02）/);
    expect((await fresh(row)).status).toBe(3);
    await act(row, 'moveExam', { targetId: target.id, confirming: data.question.doubts });
    await employ(second.hospitalId);
    expect((await fresh(target)).teeth).toEqual(row.teeth);
  });

  test('stays whole when the other child cannot take it', async () => {
    const row = await twoSittings();
    const [theirs] = await ningbo.rows(CASES, { perPage: 1 });
    const refusals = [
      [await newCase(model), '先登记家长同意'],
      [await newCase(model, { ...CONSENT, consent: 'refused' }), '知情同意是“不同意”'],
      [await twoSittings(), '已有检查记录'],
      [row, '已有检查记录'],
      [await newCase(await newModel({ modelTypeId: FLUORIDE }), CONSENT), '同一项目'],
      [theirs, '权限范围'],
    ];
    const before = await site.contents();
    for (const [{ id }, message] of refusals) {
      expect((await act(row, 'moveExam', { targetId: id })).message).toContain(message);
    }
    expect(await site.contents()).toEqual(before);
  });

  test('stays once rechecked, and a withdrawal outlives the revisit that it was made on', async () => {
    const own = await newModel();
    const [row, target] = [await twoSittings(own), await newCase(own, CONSENT)];
    const revisit = await admin.post(`${MODELS}/${own.id}/revisit`, REVISIT);
    const [again] = await admin.rows(CASES, { modelId: revisit.id });
    await doctor.change(CASES, again.id, {
      examinerId: doctorId,
      examDate: REVISIT.startDate,
      teeth: molars({ code: '6', retention: 'intact' }),
      consent: 'withdrawn',
    });
    expect((await act(row, 'clearExam')).message).toContain('已有复查记录');
    expect((await act(row, 'moveExam', { targetId: target.id })).message).toContain('已有复查记录');
    expect((await act(again, 'clearExam')).code).toBe(200);
    expect((await act(row, 'clearExam')).data).toMatchObject({ status: 1, consent: 'withdrawn' });
    expect(await admin.rows(CASES, { modelId: revisit.id })).toEqual([]);
  });

  test("stays when it holds another hospital's work", async () => {
    const [row, to] = [await twoSittings(), await newModel({}, ningbo)];
    await root.post(`${CASES}/${row.id}/transfer`, { toModelId: to.id });
    const target = await newCase(to, CONSENT, ningbo);
    for (const [action, body] of [['clearExam'], ['moveExam', { targetId: target.id }]]) {
      expect((await act(row, action, body, ningbo)).message).toContain('另一家医院');
    }
    expect((await act(row, 'clearExam', {}, area)).code).not.toBe(200);
  });
});
