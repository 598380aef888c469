import { beforeEach, describe, expect, test } from 'vitest';
import { PHONES } from '../../../support/client';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const { site, root, admin, doctor, ningbo, newChild, newModel, newCase, exam } =
  await startProgramme({
    trustProxy: '127.0.0.1',
  });
const [parent, clinicParent] = await Promise.all([
  site.anonymous(),
  site.anonymous('business.localhost'),
]);
const model = await newModel();
const PHONE = '12800004321';

const examined = (values = {}, within = model) =>
  newCase(within, { guardianPhone: PHONE, ...exam({ teeth: molars(SEALED), ...values }) });
const reject = (row) =>
  admin.post(`${CASES}/review`, {
    cases: [row].map(({ id, version }) => ({ id, version })),
    verify: 2,
    reason: '有误',
  });
const linkOf = (row, client = doctor) => client.post(`${CASES}/${row.id}/link`);
const open = (token, client = parent) => client.call('GET', `/api/parent/report/${token}`);
const lookUp = ({ idCard, name }, given = {}, client = parent) =>
  client.call('POST', '/api/parent/reports', {
    body: { idCard, name, phoneDigits: '4321', ...given },
  });
const trailOf = async ({ id }) =>
  (
    await site.query(
      `select actor, action from audit where resource = 'diagnose' and row_id = ${id} order by id`,
    )
  ).slice(1);

const inYear = async (year, values) =>
  examined(
    {
      ...values,
      consentDate: `${year}-09-20`,
      examDate: `${year}-10-02`,
      treatmentDate: `${year}-10-02`,
    },
    await newModel({ year, startDate: `${year}-10-01`, endDate: `${year}-10-09` }),
  );
const passport = (documentNumber) => ({ documentType: 'passport', documentNumber });

/** Makes the revisit of a model with one sealed child, and examines them. */
async function rechecked(first) {
  const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, REVISIT);
  const [{ id }] = await admin.rows(CASES, { modelId: revisit.id });
  const teeth = molars({ code: '6', retention: 'intact' });
  return doctor.change(CASES, id, exam({ teeth }, REVISIT.startDate));
}

beforeEach(() => site.query('delete from attempt'));

describe("a parent's link", () => {
  test('is made once, opens a report with its advice and nothing private, and is logged', async () => {
    const [sweets] = await root.rows('/api/fad/etiology', { keyword: '常吃甜食' });
    const row = await examined({ pathogenIds: [sweets.id], note: '内部备注' });
    expect(await site.query(`select 1 from report_link where case_id = ${row.id}`)).toEqual([]);
    const [token, twin] = await Promise.all([linkOf(row), linkOf(row, admin)]);
    expect(token).toMatch(/^[\da-f]{32}$/);
    expect(twin).toBe(token);

    const { data } = await open(token);
    expect(data).toMatchObject({
      name: row.name,
      idCard: '3301**************',
      schoolType: 2,
      interim: false,
      teeth: molars(SEALED),
      pathogens: [{ name: '常吃甜食', advice: sweets.advice }],
      aftercare: expect.stringContaining('封闭后当天'),
    });
    expect(JSON.stringify(data)).not.toMatch(
      new RegExp(`${row.idCard}|${PHONE}|${row.birthDate}|内部备注`),
    );
    expect(await trailOf(row)).toEqual([
      { actor: expect.any(String), action: 'link' },
      { actor: '家长查询', action: 'read' },
    ]);
    expect(await doctor.get(`${CASES}/${row.id}/report`)).toEqual(data);
    expect(
      JSON.stringify([
        await doctor.get(`${CASES}/${row.id}`),
        await site.query('select * from audit'),
      ]),
    ).not.toContain(token);
  });

  test('is dead alike when revoked, rejected, deleted, made up or of another edition', async () => {
    const rows = [await examined(), await examined(), await examined(), await examined()];
    const [revoked, rejected, deleted, sound] = await Promise.all(rows.map((row) => linkOf(row)));
    await doctor.delete(`${CASES}/${rows[0].id}/link`);
    await reject(rows[1]);
    await admin.delete(`${CASES}/${rows[2].id}`);
    const unknown = await open('0'.repeat(32));
    expect(unknown).toMatchObject({ code: 404, data: null });
    for (const token of [revoked, rejected, deleted, rows[3].id, '%00']) {
      expect(await open(token)).toEqual(unknown);
    }
    expect(await open(sound, clinicParent)).toEqual(unknown);
    expect((await open(sound)).code).toBe(200);
    expect((await trailOf(rows[0])).at(-1).action).toBe('revokeLink');
    expect((await open(await linkOf(rows[0]))).code).toBe(200);
    expect(await open(revoked)).toEqual(unknown);
  });

  test.each([
    ['another child', (row) => ({ ...newChild(), grade: row.grade }), 404],
    ['another name', () => ({ name: '欧阳别人' }), 404],
    ['a passport for the number', () => ({ idCard: null, ...passport('E90000001') }), 404],
    ['one character of the name', ({ name }) => ({ name: `${name}儿` }), 200],
    ['another phone', () => ({ guardianPhone: '12800009999' }), 200],
    ['a passport as well', () => passport('E90000002'), 200],
  ])("after an edit to %s, answers as the revisit's does", async (_, edit, code) => {
    const own = await newModel();
    const row = await examined({}, own);
    const rows = [row, await rechecked(own)];
    const tokens = [await linkOf(rows[0]), await linkOf(rows[1])];
    await doctor.change(CASES, row.id, edit(row));
    for (const [index, token] of tokens.entries()) {
      const actions = (await trailOf(rows[index])).map(({ action }) => action);
      expect([(await open(token)).code, actions.includes('revokeLink')]).toEqual([
        code,
        code === 404,
      ]);
    }
  });

  test('comes for a whole model in one call, for the cases that parents may see', async () => {
    const own = await newModel({ year: 2019 });
    const finished = await examined({}, own);
    const interim = await examined({ teeth: molars({ code: '0', indicated: true }) }, own);
    const [rejected, waiting] = [await examined({}, own), await newCase(own)];
    await reject(rejected);
    const token = await linkOf(finished);
    const notices = (await doctor.post(`${MODELS}/${own.id}/notices`)).toSorted(
      (one, other) => one.caseId - other.caseId,
    );
    expect(notices).toMatchObject([
      { caseId: finished.id, token, report: { interim: false } },
      { caseId: interim.id, report: { interim: true } },
    ]);
    expect((await open(notices[1].token)).data).toEqual(notices[1].report);
    for (const { id } of [rejected, waiting]) {
      expect((await doctor.call('POST', `${CASES}/${id}/link`)).code).toBe(409);
    }
    expect((await doctor.call('GET', `${CASES}/${waiting.id}/report`)).code).toBe(409);
  });

  test("can be neither made, read nor revoked outside the caller's scope", async () => {
    const row = await examined();
    await linkOf(row);
    const clinic = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
    const before = await site.contents();
    for (const [method, path] of [
      ['GET', `${CASES}/${row.id}/report`],
      ['POST', `${CASES}/${row.id}/link`],
      ['DELETE', `${CASES}/${row.id}/link`],
      ['POST', `${MODELS}/${model.id}/notices`],
    ]) {
      const answers = await Promise.all(
        [ningbo, clinic, parent].map((client) => client.call(method, path)),
      );
      expect(
        answers.map(({ code }) => code),
        path,
      ).toEqual([404, 404, 401]);
    }
    expect(await site.contents()).toEqual(before);
  });
});

describe('the look-up by ID number', () => {
  test("gives a child's results, latest first, however the proof is typed", async () => {
    const child = newChild({ name: '阿依·古丽', guardianPhone: PHONE });
    const first = await examined(child);
    await examined(
      { ...child, examDate: '2021-10-02', treatmentDate: '2021-10-02' },
      await newModel({ year: 2021 }),
    );
    const { data } = await lookUp(
      child,
      { name: ' 阿依 • 古丽', phoneDigits: '４３２１' },
      parent.with({ Authorization: 'stale' }),
    );
    expect(data.map(({ examDate }) => examDate)).toEqual(['2021-10-02', '2020-10-02']);
    expect(await trailOf(first)).toEqual([{ actor: '家长查询', action: 'read' }]);
    const kept = [
      data,
      await site.query('select * from audit'),
      await site.query('select * from attempt'),
    ];
    expect(JSON.stringify(kept)).not.toContain(child.idCard);
  });

  test('answers alike for unknown, wrong, unexamined, rejected and another edition', async () => {
    const [row, rejected, waiting] = [
      await examined(),
      await examined(),
      await newCase(model, { guardianPhone: PHONE }),
    ];
    await reject(rejected);
    const unknown = await lookUp(newChild());
    expect(unknown).toMatchObject({ code: 404, data: null });
    expect([
      await lookUp(row, { name: '别人' }),
      await lookUp(row, { phoneDigits: '1234' }),
      await lookUp(row, { phoneDigits: '' }),
      await lookUp(row, {}, clinicParent),
      await lookUp(rejected),
      await lookUp(waiting),
    ]).toEqual(Array(6).fill(unknown));
    expect(await trailOf(row)).toEqual([]);
  });

  test("needs each case's own phone, and the name alone only if no case has one", async () => {
    const child = newChild();
    const yearsFor = async (phoneDigits) =>
      (await lookUp(child, { phoneDigits })).data?.map(({ year }) => year).toSorted();
    await examined({ ...child, guardianPhone: null });
    expect([await yearsFor(''), await yearsFor('9999')]).toEqual([[2020], [2020]]);
    await inYear(2017, { ...child, guardianPhone: PHONE });
    await inYear(2018, { ...child, guardianPhone: '0571-80005678-12' });
    expect([await yearsFor(''), await yearsFor('4321'), await yearsFor('5678')]).toEqual([
      undefined,
      [2017, 2020],
      [2018, 2020],
    ]);
  });

  test('follows a corrected name and phone to every report, and the old ones open none', async () => {
    const own = await newModel();
    const row = await examined({ name: '王晓明' }, own);
    await rechecked(own);
    await doctor.change(CASES, row.id, { name: '王小明', guardianPhone: '12800008765' });
    const [name, phoneDigits] = ['王小明', '8765'];
    expect((await lookUp(row, { name, phoneDigits })).data).toMatchObject([
      { name, yearType: 2 },
      { name, yearType: 1 },
    ]);
    for (const given of [{ name }, { phoneDigits }, { name, phoneDigits: '' }]) {
      expect((await lookUp(row, given)).code).toBe(404);
    }
  });

  test("opens the child's cases that have no number, and those of a child who joins them", async () => {
    const child = newChild({ guardianPhone: PHONE });
    const years = async () => (await lookUp(child)).data.map(({ year }) => year);
    await examined(child);
    await inYear(2021, { ...child, idCard: null, grade: 3 });
    const other = await inYear(2022, {
      ...child,
      idCard: null,
      guardianPhone: '12811114321',
      className: '9',
    });
    const token = await linkOf(other);
    expect(await years()).toEqual([2021, 2020]);
    await doctor.change(CASES, other.id, { idCard: child.idCard });
    expect(await years()).toEqual([2022, 2021, 2020]);
    expect((await open(token)).code).toBe(200);
  });

  test('takes the number of another document, masked and limited as an ID number is', async () => {
    const row = await examined({ idCard: null, ...passport('E12345678') });
    const byPassport = (given = {}) => lookUp(row, { documentNumber: 'e12345678', ...given });
    expect((await byPassport()).data).toMatchObject([passport('E1*******')]);
    expect(await doctor.rows(CASES, { documentNumber: 'E12345678' })).toMatchObject([
      passport('E1*******'),
    ]);
    const codes = [];
    for (let turn = 0; turn < 6; turn++) {
      codes.push((await byPassport({ phoneDigits: '0000' })).code);
    }
    expect(codes).toEqual([404, 404, 404, 404, 404, 429]);
  });

  test('names what is malformed', async () => {
    const { code, data } = await lookUp({ idCard: '330199', name: '' }, { phoneDigits: '12' });
    expect([code, Object.keys(data.errors)]).toEqual([400, ['idCard', 'name', 'phoneDigits']]);
  });

  test('locks a number after five failures, from any address, known or not', async () => {
    const [row, other] = [await examined(), await examined()];
    const from = (index) => parent.with({ 'X-Forwarded-For': `192.0.2.${index}` });
    for (const child of [row, newChild()]) {
      const answers = await Promise.all(
        Array.from({ length: 7 }, (_, index) =>
          lookUp(child, { phoneDigits: '0000' }, from(index)),
        ),
      );
      expect(answers.map(({ code }) => code).toSorted()).toEqual([
        404, 404, 404, 404, 404, 429, 429,
      ]);
    }
    expect(await lookUp(row)).toMatchObject({ code: 429, message: '尝试次数过多，请60分钟后再试' });
    expect((await lookUp(other)).code).toBe(200);
    await site.query("update attempt set forget_at = now() - interval '1 second'");
    expect((await lookUp(row)).code).toBe(200);
  });

  test('locks an address after a hundred failures, which no success wipes out', async () => {
    const row = await examined();
    const codes = [];
    for (let turn = 0; turn < 10; turn++) {
      codes.push((await lookUp(row)).code);
      const misses = await Promise.all(Array.from({ length: 10 }, () => lookUp(newChild())));
      codes.push(...new Set(misses.map(({ code }) => code)));
    }
    expect(codes).toEqual(Array.from({ length: 10 }, () => [200, 404]).flat());
    expect((await lookUp(row)).code).toBe(429);
    expect((await lookUp(row, {}, parent.with({ 'X-Forwarded-For': '192.0.2.9' }))).code).toBe(200);
  });
});

test("a case knows its school's type, or for an appointment the programme's", async () => {
  const byAppointment = await newModel({
    modelTypeId: FLUORIDE,
    appointment: true,
    schoolId: null,
  });
  expect([(await newCase(model)).schoolType, (await newCase(byAppointment)).schoolType]).toEqual([
    2, 1,
  ]);
});
