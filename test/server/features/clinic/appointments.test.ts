import { afterEach, describe, expect, test, vi } from 'vitest';
import { addDays, addMonths, today } from '../../../../src/config/calendar';
import { addMany, systemPrincipal } from '../../../../src/engine/server/gateway';
import { rememberErased, toSighting } from '../../../../src/features/visits/server';
import { appoint } from '../../../../src/resources/appoint';
import { behaviours } from '../../../../src/server/features';
import { PHONES } from '../../../support/client';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../../support/programme';

const API = '/api/biz/appoint';
const CAMPUSES = '/api/sys/hospital/campus';
const [MORNING, AFTERNOON] = [1, 2];
const [BOOKED, CANCELLED, EXPIRED] = [1, 2, 3];

const { site, root, admin, ningbo, newChild, newModel, newCase, exam } = await startProgramme();
const [main, branch] = await admin.rows(CAMPUSES, { order: '+id' });
await admin.change(CAMPUSES, branch.id, { halfDayCapacity: 3 });

let [days, children] = [10, 0];
const freeDay = () => addDays(today(), ++days);
const booking = (values) => ({
  name: `预约儿童${++children}`,
  guardianPhone: '12800007001',
  campusId: main.id,
  date: today(),
  halfDay: AFTERNOON,
  ...values,
});
const book = (values) => admin.post(API, booking(values));
const tryBooking = (values, client = admin) => client.call('POST', API, { body: booking(values) });
const tryEdit = ({ id, version }, values) =>
  admin.call('PUT', `${API}/${id}`, { body: { version, ...values } });
const tryAction = ({ id }, action, body = {}) =>
  admin.call('POST', `${API}/${id}/${action}`, { body });
const codes = async (calls) => (await Promise.all(calls)).map(({ code }) => code).sort();
const trail = ({ id }, action) =>
  site.query(
    `select changes from audit where resource = 'appoint' and row_id = ${id} and action = '${action}'`,
  );

const open = { appointment: true, startDate: today(), endDate: addDays(today(), 5) };
const model = await newModel(open);

afterEach(() => vi.useRealTimers());

describe('capacity', () => {
  test('holds when bookings and moves into one half-day all come at once', async () => {
    const slot = { campusId: branch.id, date: freeDay(), halfDay: MORNING };
    const elsewhere = [];
    for (const other of [{ campusId: main.id }, { date: freeDay() }, { halfDay: AFTERNOON }]) {
      elsewhere.push(await book({ ...slot, ...other }), await book({ ...slot, ...other }));
    }
    const outcomes = await codes(
      elsewhere.flatMap((row) => [tryEdit(row, slot), tryBooking(slot)]),
    );
    expect(outcomes).toEqual([200, 200, 200, ...Array(9).fill(409)]);
    expect(await admin.rows(API, slot)).toHaveLength(3);
  });

  test('counts the bookings of one batch against each other', async () => {
    const context = { db: site.db, behaviours, principal: systemPrincipal('测试') };
    const slot = { campusId: branch.id, date: freeDay(), edition: 'government' };
    const four = Array.from({ length: 4 }, () => booking(slot));
    await expect(addMany(context, appoint, four)).rejects.toThrow('fully booked');
    await expect(addMany(context, appoint, [four[0], four[0]])).rejects.toThrow('already');
    expect(await addMany(context, appoint, four.slice(1))).toHaveLength(3);
  });

  test('is freed by a cancellation, and never blocks an edit that stays put', async () => {
    const slot = { campusId: branch.id, date: freeDay() };
    const [first, second] = [await book(slot), await book(slot), await book(slot)];
    expect((await tryBooking(slot)).data.errors).toEqual({
      halfDay: '该院区此时段的3个名额已约满',
    });
    expect((await tryEdit(first, { note: '晚到' })).code).toBe(200);
    await tryAction(second, 'cancel');
    expect((await tryBooking(slot)).code).toBe(200);
  });
});

test("nothing is booked in, or moved to, the past by China's clock", async () => {
  const day = today();
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${day}T00:01+08:00`) });
  expect((await tryBooking({ date: addDays(day, -1) })).data.errors).toEqual({
    date: '不能预约已过去的日期',
  });
  const early = await book({ halfDay: MORNING });
  expect((await tryEdit(early, { date: addDays(day, -1) })).code).toBe(400);
  vi.setSystemTime(new Date(`${day}T12:00+08:00`));
  expect((await tryBooking({ halfDay: MORNING })).data.errors).toEqual({ halfDay: '今天上午已过' });
  expect((await tryEdit(early, { note: '已电话确认' })).code).toBe(200);
});

test('a child has one booking in a half-day, and none more than a year ahead', async () => {
  const same = { name: '双约', date: freeDay() };
  const atOnce = [main, branch, main].map(({ id }) => tryBooking({ ...same, campusId: id }));
  expect(await codes(atOnce)).toEqual([200, 409, 409]);
  const morning = await book({ ...same, halfDay: MORNING });
  const twice = { halfDay: '该儿童在此时段已有预约' };
  expect((await tryEdit(morning, { halfDay: AFTERNOON })).data.errors).toEqual(twice);
  const sibling = await book({ ...same, name: '其弟约', halfDay: MORNING });
  expect((await tryEdit(sibling, { name: same.name })).data.errors).toEqual(twice);
  await tryAction(morning, 'cancel');
  const again = await book({ ...same, halfDay: MORNING });

  const last = addMonths(today(), 12);
  expect((await tryBooking({ date: '2207-01-01' })).data.errors.date).toContain(last);
  expect((await tryEdit(again, { date: addDays(last, 1) })).code).toBe(400);
  expect((await tryEdit(again, { date: last })).code).toBe(200);
});

test("a model's dates and campus cannot leave its bookings", async () => {
  const held = await newModel(open);
  const day = addDays(today(), 2);
  const row = await book({ modelId: held.id, date: day });
  const refusal = async (values) => {
    const { version } = await admin.get(`${MODELS}/${held.id}`);
    const body = { version, ...values };
    return (await admin.call('PUT', `${MODELS}/${held.id}`, { body })).data.errors;
  };
  expect((await refusal({ startDate: addDays(day, 1) })).startDate).toContain(`1个预约（${day}）`);
  expect(await refusal({ endDate: addDays(day, -1) })).toHaveProperty('endDate');
  expect(await refusal({ campusId: branch.id })).toHaveProperty('campusId');
  expect(await refusal({ startDate: day, endDate: day })).toBeUndefined();
  await tryAction(row, 'cancel');
  expect(
    await refusal({ startDate: today(), endDate: today(), campusId: branch.id }),
  ).toBeUndefined();
});

test("a model must take appointments, at the booking's campus and on its day", async () => {
  const errors = async (values) => (await tryBooking(values)).data.errors;
  const visit = await newModel({ ...open, appointment: false });
  expect(await errors({ modelId: visit.id })).toEqual({ modelId: '不能选择此项：其方式为“入校”' });
  expect(await errors({ modelId: model.id, campusId: branch.id })).toEqual({
    modelId: '与院区不符',
  });
  expect((await errors({ modelId: model.id, date: freeDay() })).date).toContain(open.endDate);
  const ids = [visit.id, model.id].join();
  const offered = await admin.get(`${MODELS}/lookup`, { ids, appointment: true });
  expect(offered.list.map(({ id }) => id)).toEqual([model.id]);
  expect(
    (await admin.call('GET', `${MODELS}/lookup`, { query: { startDate: open.startDate } })).code,
  ).toBe(400);
});

test('of two cancellations at once, one counts, and the booking is then closed', async () => {
  const row = await book();
  expect(await codes([tryAction(row, 'cancel'), tryAction(row, 'cancel')])).toEqual([200, 409]);
  expect(await trail(row, 'cancel')).toEqual([
    { changes: { status: { from: BOOKED, to: CANCELLED } } },
  ]);
  const now = await admin.get(`${API}/${row.id}`);
  expect(now.version).toBe(row.version + 1);
  expect((await tryEdit(now, { note: '改' })).message).toBe(
    `“${row.name}”不能编辑：状态为“已取消”`,
  );
  expect((await tryAction(row, 'arrive')).code).toBe(409);
});

describe('arrival', () => {
  test('is noted once, on the day, and is found by the day in China', async () => {
    expect((await tryAction(await book({ date: freeDay() }), 'arrive')).message).toContain(
      '预约日期不是今天',
    );
    const row = await book();
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${today()}T00:30+08:00`) });
    const arrivedAt = new Date().toISOString();
    expect((await tryAction(row, 'arrive')).data).toMatchObject({ arrivedAt, caseId: null });
    expect((await tryAction(row, 'cancel')).message).toContain('已有到院时间');
    const found = async (query) => (await admin.rows(API, { ids: row.id, ...query })).length;
    expect([await found({ state: 4 }), await found({ state: 1 })]).toEqual([1, 0]);
    expect(await found({ status: BOOKED })).toBe(1);
    expect(await found({ arrivedAtFrom: today(), arrivedAtTo: today() })).toBe(1);
    expect(await found({ arrivedAtTo: addDays(today(), -1) })).toBe(0);
    expect(await found({ arrivedAtFrom: `${today()}T00:31+08:00` })).toBe(0);
  });

  test('for a model asks what a case needs, and enrols the child once', async () => {
    const { name, gender, birthDate, idCard } = newChild();
    const row = await book({ name, modelId: model.id });
    expect((await tryAction(row, 'arrive', { idCard: '1' })).data.errors).toEqual({
      gender: '不能为空',
      birthDate: '不能为空',
      idCard: '请输入正确的身份证号',
    });
    const answers = { gender, birthDate, idCard };
    expect((await tryAction(row, 'arrive', { ...answers, status: 3 })).code).toBe(400);
    const twice = [tryAction(row, 'arrive', answers), tryAction(row, 'arrive', answers)];
    expect(await codes(twice)).toEqual([200, 409]);
    const { caseId, arrivedAt } = await admin.get(`${API}/${row.id}`);
    expect(await admin.get(`${CASES}/${caseId}`)).toMatchObject({
      ...answers,
      name,
      modelId: model.id,
      guardianPhone: '12800007001',
    });
    expect(await trail(row, 'arrive')).toEqual([
      {
        changes: {
          arrivedAt: { from: null, to: arrivedAt },
          caseId: { from: null, to: caseId },
          gender: 'changed',
          birthDate: 'changed',
          idCard: 'changed',
        },
      },
    ]);

    await site.query(`update appoint set half_day = ${MORNING} where id = ${row.id}`);
    const again = await book({ name, modelId: model.id });
    expect((await tryAction(again, 'arrive', answers)).data.caseId).toBe(caseId);
    const namesake = await book({ name: '另一个人', modelId: model.id });
    expect((await tryAction(namesake, 'arrive', answers)).code).toBe(409);
    expect((await admin.get(`${API}/${namesake.id}`)).arrivedAt).toBeNull();

    await admin.delete(`${CASES}/${caseId}`);
    expect(await admin.get(`${API}/${row.id}`)).toMatchObject({ arrivedAt, caseId: null });
  });

  test('at a sealant revisit finds the child on its roster, and adds nobody', async () => {
    const first = await newModel({ appointment: true });
    const sealed = await newCase(first, exam({ teeth: molars(SEALED) }));
    const { startDate, endDate } = open;
    await admin.post(`${MODELS}/${first.id}/revisit`, { startDate, endDate });
    const [{ id: modelId }] = await admin.rows(MODELS, { firstModelId: first.id });
    const arrive = async ({ name, gender, birthDate, idCard, match }) => {
      await site.query(`update appoint set half_day = ${MORNING} where model_id = ${modelId}`);
      return tryAction(await book({ name, modelId }), 'arrive', {
        gender,
        birthDate,
        idCard,
        match,
      });
    };
    const [due] = await admin.rows(CASES, { modelId });
    const unsure = { ...sealed, idCard: null };
    expect((await arrive(unsure)).data.question).toMatchObject({
      candidates: [{ childId: due.childId, differing: ['guardianPhone'] }],
    });
    expect((await arrive({ ...unsure, match: 'new' })).message).toContain(
      '只包含初诊时封闭过的儿童',
    );
    expect((await arrive({ ...unsure, match: String(due.childId) })).data.caseId).toBe(due.id);
    expect((await arrive(sealed)).data).toMatchObject({ caseId: due.id, childId: due.childId });
    expect((await arrive(newChild())).message).toContain('只包含初诊时封闭过的儿童');
  });
});

describe("a booking's child", () => {
  const formers = ({ id }) =>
    site.query(
      `select child_id, name, guardian_phone, gone from former_identity where booking_id = ${id} order by id`,
    );
  const standing = (name) =>
    site.query(`select id from child where name = '${name}' and merged_into_id is null`);
  const edited = async (row, values) => (await tryEdit(row, values)).data;

  test('is the one with that name and phone, and is looked for again after an edit', async () => {
    const known = await newCase(await newModel());
    const { name, guardianPhone, childId } = known;
    const row = await book({ name, guardianPhone });
    expect(row.childId).toBe(childId);
    const sibling = await edited(row, { name: '其弟' });
    expect(sibling.childId).not.toBe(childId);

    const corrected = await edited(await edited(sibling, { name: '其妹' }), {
      guardianPhone: '12800007100',
    });
    expect(await standing('其妹')).toEqual([{ id: sibling.childId }]);
    expect(corrected.childId).toBe(sibling.childId);
    await admin.delete(`${API}/${row.id}`);
    expect((await formers(row)).map(Object.values)).toEqual([
      [childId, name, guardianPhone, true],
      [sibling.childId, '其弟', guardianPhone, false],
      [sibling.childId, '其妹', guardianPhone, false],
      [sibling.childId, '其妹', '12800007100', true],
    ]);

    const mistyped = await book({ name: '错字', guardianPhone });
    expect((await edited(mistyped, { name })).childId).toBe(childId);
    expect(await standing('错字')).toEqual([]);
  });

  test("becomes its case's on arrival, once a doubt is settled", async () => {
    const known = await newCase(await newModel(), { idCard: null });
    const { name, gender, birthDate, childId } = known;
    const [row, next] = [
      await book({ name, modelId: model.id }),
      await book({ name, date: freeDay() }),
    ];
    const document = { documentType: 'passport', documentNumber: 'E7654321' };
    const answers = { gender, birthDate, ...document };
    expect(await tryAction(row, 'arrive', answers)).toMatchObject({
      code: 409,
      data: { question: { kind: 'perhaps', candidates: [{ childId }] } },
    });
    expect((await tryAction(row, 'arrive', { ...answers, match: 'yes' })).code).toBe(400);
    const { data } = await tryAction(row, 'arrive', { ...answers, match: String(childId) });
    expect(await admin.get(`${CASES}/${data.caseId}`)).toMatchObject({ childId, ...document });
    expect([data.childId, (await admin.get(`${API}/${next.id}`)).childId]).toEqual([
      childId,
      childId,
    ]);
    expect(await standing(name)).toEqual([{ id: childId }]);
  });

  test('is enrolled after an erasure only by choice', async () => {
    const { name, gender, birthDate, guardianPhone } = newChild();
    const { hospitalId } = model;
    await rememberErased(site.db, 'government', [toSighting({ name, guardianPhone, hospitalId })]);
    const row = await book({ name, guardianPhone, modelId: model.id });
    const arrive = async (match) =>
      (await tryAction(row, 'arrive', { gender, birthDate, match })).data;
    expect((await arrive('new')).question).toEqual({ kind: 'erased' });
    const { caseId } = await arrive('again');
    expect(await admin.get(`${CASES}/${caseId}`)).toMatchObject({ childId: row.childId });
    expect(await admin.get(`/api/fad/child/${row.childId}`)).toMatchObject({ gender, birthDate });
  });
});

test('one run expires every day that has passed without arrival, and nothing else', async () => {
  const rows = [await book(), await book(), await book(), await book(), await book()];
  const [yesterday, lastWeek, arrived, cancelled] = rows;
  await tryAction(arrived, 'arrive');
  await tryAction(cancelled, 'cancel');
  const backdate = ({ id }, count) =>
    site.query(`update appoint set date = date - ${count} where id = ${id}`);
  await Promise.all([yesterday, arrived, cancelled].map((row) => backdate(row, 1)));
  await backdate(lastWeek, 7);
  expect((await tryAction(yesterday, 'arrive')).code).toBe(409);
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${today()}T00:00+08:00`) });
  await site.runJob('expire bookings');
  const now = await admin.rows(API, { ids: rows.map(({ id }) => id).join(), order: '+id' });
  expect(now.map(({ status }) => status)).toEqual([EXPIRED, EXPIRED, BOOKED, CANCELLED, BOOKED]);
  expect(await trail(lastWeek, 'expire')).toEqual([
    { changes: { status: { from: BOOKED, to: EXPIRED } } },
  ]);
});

test("the guardian's phone is masked in lists and left out of the trail", async () => {
  const row = await book({ guardianPhone: '12800007654' });
  const [listed] = await admin.rows(API, { guardianPhone: '12800007654' });
  expect(listed).toMatchObject({ id: row.id, guardianPhone: '128****7654' });
  expect(JSON.stringify(await trail(row, 'create'))).not.toContain('7654');
});

test("a hospital in both editions has each one's bookings apart, and one set of chairs", async () => {
  const [{ id: hospitalId }] = await root.rows('/api/sys/hospital', { keyword: '杏林' });
  const [{ id: campusId }] = await root.rows(CAMPUSES, { hospitalId });
  await root.change(CAMPUSES, campusId, { halfDayCapacity: 1 });
  const business = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
  const { data: row } = await tryBooking({ campusId }, business);
  expect(await business.rows(API, { hospitalId })).toHaveLength(1);
  expect(await root.rows(API, { hospitalId })).toEqual([]);
  expect((await tryBooking({ campusId }, root)).code).toBe(409);
  for (const outsider of [root, ningbo]) {
    expect((await outsider.call('POST', `${API}/${row.id}/cancel`, { body: {} })).code).toBe(404);
  }
});
