import { expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { inTransaction, systemPrincipal } from '../../../../src/engine/server/gateway';
import { recount } from '../../../../src/features/statistics/server/tally';
import { behaviours } from '../../../../src/server/features';
import { PHONES } from '../../../support/client';
import { erase } from '../../../support/erasure';
import { CASES, molars, startProgramme } from '../../../support/programme';
import { tracesOf } from '../../../support/traces';

const [API, BOOKINGS, PARENT] = ['/api/fad/referral', '/api/biz/appoint', '/api/parent/referral'];
const [SOUND, DECAYED, FILLED] = ['0', '1', '3'].map((code) => ({ code }));

const { site, area, admin, doctor, ningbo, newChild, newModel, newCase, exam } =
  await startProgramme();
const parent = await site.anonymous();
const inYear = (year, client) =>
  newModel({ year, startDate: `${year}-10-01`, endDate: `${year}-10-09` }, client);
const [model, nextYear, elsewhere] = [
  await inYear(2020),
  await inYear(2021),
  await inYear(2020, ningbo),
];

const findings = (teeth, day?) =>
  exam(
    {
      teeth: molars(SOUND, teeth),
      operatorId: null,
      treatmentDate: null,
      consentDate: day ?? '2020-09-20',
    },
    day,
  );
const referred = (child = {}, teeth = { 36: DECAYED }) =>
  newCase(model, { ...child, ...findings(teeth) });
const seenAgain = (child, teeth) =>
  newCase(nextYear, { ...child, ...findings(teeth, '2021-10-02') });
const of = async ({ id }, client = area) => (await client.rows(API, { caseId: id }))[0];
const statusOf = async (row) => (await of(row))?.status;
const record = async (row, action) => doctor.post(`${API}/${(await of(row)).id}/${action}`);
const review = async ({ id }, verdict) => admin.post(`${CASES}/${id}/review`, verdict);
const keyOf = async ({ id }) => ({ token: await doctor.post(`${CASES}/${id}/link`) });
const ask = (action, body) => parent.call('POST', PARENT + action, { body });
const slot = (days) => ({ campusId: model.campusId, date: addDays(today(), days), halfDay: 1 });

test('the demo has referrals in each state, which each user lists within their scope', async () => {
  for (const status of ['notified', 'booked', 'treated', 'declined', 'renewed']) {
    expect((await admin.get(`${API}/list`, { status })).total, status).toBeGreaterThan(0);
  }
  const row = await referred({ guardianPhone: '12800004321' }, { 16: DECAYED, 36: DECAYED });
  const opened = await of(row, doctor);
  expect(opened).toMatchObject({
    name: row.name,
    teeth: '16 36',
    status: 'notified',
    guardianPhone: '128****4321',
  });
  for (const outsider of [ningbo, await site.signIn(PHONES.supervisor)]) {
    expect(await of(row, outsider)).toBeUndefined();
    expect((await outsider.call('POST', `${API}/${opened.id}/treated`, { body: {} })).code).toBe(
      404,
    );
  }
  expect((await admin.call('DELETE', `${API}/${opened.id}`)).code).not.toBe(200);
  expect(await of(await referred({}, { 36: FILLED }))).toBeUndefined();
});

test('a referral follows its exam: corrected, rejected, moved, transferred and deleted', async () => {
  const row = await referred();
  const chart = (teeth) => doctor.change(CASES, row.id, { teeth: molars(SOUND, teeth) });
  await chart({});
  expect(await of(row)).toBeUndefined();
  await chart({ 36: DECAYED });
  expect(await record(row, 'treated')).toMatchObject({ status: 'treated', source: 'staff' });
  await review(row, { verify: 2, rejectReason: '有误' });
  expect(await statusOf(row)).toBe('void');
  await review(row, { verify: 1 });
  expect(await statusOf(row)).toBe('treated');
  await chart({ 36: DECAYED, 46: DECAYED });
  expect(await of(row)).toMatchObject({ status: 'notified', teeth: '36 46' });

  await record(row, 'decline');
  const right = await newCase(model);
  await doctor.post(`${CASES}/${row.id}/moveExam`, { targetId: right.id });
  expect([await statusOf(row), await statusOf(right)]).toEqual([undefined, 'notified']);
  await record(right, 'decline');
  await doctor.change(CASES, right.id, { className: '9' });
  expect(await of(right)).toMatchObject({ className: '9', status: 'declined' });

  const root = await site.signIn(PHONES.superAdmin);
  await root.post(`${CASES}/${right.id}/transfer`, { toModelId: elsewhere.id });
  expect(await of(right, admin)).toBeUndefined();
  expect(await of(right, ningbo)).toMatchObject({ status: 'declined', modelId: elsewhere.id });
  const doomed = await referred();
  await record(doomed, 'treated');
  await admin.delete(`${CASES}/${doomed.id}`);
  expect(await of(doomed)).toBeUndefined();
});

test('a later exam closes it with a filling, or takes it over, for as long as that exam stands', async () => {
  const child = newChild();
  const first = await referred(child, { 16: DECAYED, 36: DECAYED });
  const second = await seenAgain(child, { 16: FILLED, 36: DECAYED });
  expect([await statusOf(first), await statusOf(second)]).toEqual(['renewed', 'notified']);
  await record(second, 'treated');
  expect(await of(first)).toMatchObject({ status: 'treated', source: 'staff' });
  await record(second, 'reopen');
  await doctor.change(CASES, second.id, { teeth: molars(SOUND, { 16: FILLED, 36: FILLED }) });
  expect(await of(first)).toMatchObject({ status: 'treated', source: 'exam' });
  await review(second, { verify: 2, rejectReason: '有误' });
  expect(await statusOf(first)).toBe('notified');
  await review(second, { verify: 1 });
  expect(await statusOf(first)).toBe('treated');
  await admin.delete(`${CASES}/${second.id}`);
  expect(await statusOf(first)).toBe('notified');
});

test('it follows a merge and its undoing', async () => {
  const [first, double] = [await referred(), await referred({ idCard: null })];
  const filled = await seenAgain({ idCard: null }, { 36: FILLED });
  const merge = (other, drop = []) =>
    admin.post(`/api/fad/child/${first.childId}/merge/${other.childId}`, { drop });
  const undo = ({ id }) => admin.post(`/api/fad/merge/${id}/undo`);
  const joined = await merge(filled);
  expect(await statusOf(first)).toBe('treated');
  await undo(joined);
  expect(await statusOf(first)).toBe('notified');

  await record(double, 'treated');
  const dropping = await merge(double, [double.id]);
  expect(await of(double)).toBeUndefined();
  await undo(dropping);
  expect([await statusOf(first), await statusOf(double)]).toEqual(['notified', 'treated']);
});

test('a guardian books, moves, cancels, misses, declines and says "treated"', async () => {
  const row = await referred();
  const key = await keyOf(row);
  const send = async (action, values = {}) => (await ask(action, { ...key, ...values })).data;
  const bookings = () => admin.rows(BOOKINGS, { childId: row.childId, status: 1 });
  const { campus } = await parent.get(`/api/parent/report/${key.token}`);
  expect((await send('')).campuses[0].name).toBe(campus.name);

  await Promise.all([send('/book', slot(2)), send('/book', slot(3))]);
  expect(await send('/book', slot(4))).toMatchObject({ status: 'booked', booking: slot(4) });
  expect(await bookings()).toMatchObject([{ name: row.name, ...slot(4) }]);
  expect((await of(row)).bookedFor).toBe(slot(4).date);
  expect(await send('/cancel')).toMatchObject({ status: 'notified', booking: null });

  const { booking } = await send('/book', slot(2));
  await site.query(`update appoint set date = date - 3 where id = ${booking.id}`);
  await site.runJob('expire bookings');
  expect(await statusOf(row)).toBe('notified');

  await send('/book', slot(2));
  expect((await send('/answer', { answer: 'declined' })).status).toBe('declined');
  expect(await bookings()).toEqual([]);
  await admin.post(BOOKINGS, { name: row.name, guardianPhone: row.guardianPhone, ...slot(5) });
  expect(await statusOf(row)).toBe('booked');
  expect(await send('/answer', { answer: 'treated' })).toMatchObject({
    status: 'treated',
    source: 'guardian',
    booking: null,
  });
  expect((await ask('/book', { ...key, ...slot(2) })).code).toBe(409);
  expect((await send('/answer', { answer: 'notified' })).status).toBe('notified');
  await record(row, 'treated');
  expect((await ask('/answer', { ...key, answer: 'notified' })).code).toBe(409);
  expect((await ask('/answer', { ...key, answer: 'void' })).code).toBe(400);
});

test("a key opens only its own child's referral, and only while it opens the report", async () => {
  const [row, other] = [await referred({ guardianPhone: null }), await referred()];
  const proof = { idCard: row.idCard, name: row.name };
  const [{ caseId }] = await parent.post('/api/parent/reports', proof);
  const key = await keyOf(row);
  await doctor.delete(`${CASES}/${row.id}/link`);
  for (const wrong of [
    { ...proof, caseId: other.id },
    { ...proof, caseId, name: other.name },
    key,
    { token: 7 },
  ]) {
    expect((await ask('/answer', { ...wrong, answer: 'treated' })).code).toBe(404);
  }
  expect([await statusOf(row), await statusOf(other)]).toEqual(['notified', 'notified']);
  const wanted = { ...proof, caseId, ...slot(2) };
  expect((await ask('/book', wanted)).data.errors).toHaveProperty('guardianPhone');
  expect((await ask('/book', { ...wanted, guardianPhone: '12800004399' })).data.status).toBe(
    'booked',
  );
});

test('erasure leaves no trace in a referral, and no change in the treated share', async () => {
  const rows = [];
  for (const [index, action] of ['treated', 'decline'].entries()) {
    const row = await referred({
      name: `澹台转${'甲乙'[index]}`,
      className: '鸬鹚',
      guardianPhone: `1280000555${index}`,
    });
    await ask('/book', { ...(await keyOf(row)), ...slot(2) });
    await record(row, action);
    rows.push(row);
  }
  const figures = () =>
    admin.get('/api/fad/statistics', { modelTypeId: 1, yearType: 1, modelId: model.id });
  const before = (await figures()).sum;
  for (const row of rows) {
    await erase(admin, row);
  }
  expect(await tracesOf(site, ['澹台转', '鸬鹚', '1280000555'])).toEqual([]);
  expect([await statusOf(rows[0]), await statusOf(rows[1])]).toEqual(['treated', 'void']);
  expect((await figures()).sum).toEqual(before);
});

test('the figures equal the list and a recount, and the job opens the referrals of an upgraded site', async () => {
  const query = { modelTypeId: 2, yearType: 1 };
  const total = async (more) => (await area.get(`${API}/list`, { ...query, ...more })).total;
  expect((await area.get('/api/fad/statistics', query)).sum).toMatchObject({
    referredChildren: await total(),
    referredTreated: await total({ status: 'treated' }),
  });
  const tally = () => site.query('select t::text from tally as t order by 1');
  const kept = await tally();
  const system = { db: site.db, behaviours, principal: systemPrincipal('test') };
  await inTransaction(system, ({ db }) => recount(db));
  expect(await tally()).toEqual(kept);

  const cases = () =>
    site.query(
      "select case_id, teeth from referral where status <> 'void' and erased_at is null order by 1",
    );
  await site.query('update referral set answer = null, answered_at = null');
  const upgrade = async () => {
    await site.query(
      `update setting set value = (select max(id) from diagnose) where name = 'referrals due up to'`,
    );
    await site.runJob('refer earlier exams');
  };
  await upgrade();
  const due = await cases();
  await site.query('delete from referral');
  await upgrade();
  expect(due.length).toBeGreaterThan(100);
  expect(await cases()).toEqual(due);
});
