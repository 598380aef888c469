import { expect, test } from 'vitest';
import { addDays, addMonths, schoolYearOf, today } from '../../../../src/config/calendar';
import { PHONES } from '../../../support/client';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../../support/programme';

const { site, root, area, admin, doctor, ningbo, newModel, newCase, exam } = await startProgramme();
const HOME = '/api/home/work';
const supervisor = await site.signIn(PHONES.supervisor);
const clinic = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
const newcomer = await site.signIn(PHONES.superAdmin, { host: 'sx.localhost' });

/** Every page of one list. */
async function listOf(client, name) {
  const rows = [];
  for (let page = 1; ; page++) {
    const { list, total } = (await client.get(HOME, { [name]: page })).lists[name];
    rows.push(...list);
    if (rows.length >= total) {
      return rows;
    }
  }
}

const idsOf = (rows) => rows.map(({ id }) => id).sort((one, other) => one - other);
const during = (startDate, endDate = startDate) => ({
  year: schoolYearOf(endDate),
  startDate,
  endDate,
});

test.each([
  ['super admin', root, 'visits reviews warnings revisits quotas'],
  ['area admin', area, 'visits reviews warnings revisits quotas'],
  [
    'hospital admin',
    admin,
    'visits appointments consents reviews supervisions warnings revisits quotas',
  ],
  ['doctor', doctor, 'visits consents rejected warnings revisits'],
  ['supervisor', supervisor, 'visits supervisions warnings'],
  ['clinic', clinic, 'visits appointments reviews warnings revisits quotas'],
])('the demo gives the %s work', async (_, client, names) => {
  const { lists, firstSteps } = await client.get(HOME);
  const filled = Object.keys(lists).filter((name) => lists[name].total > 0);
  expect([filled, firstSteps]).toEqual([names.split(' '), null]);
});

test('waiting responses are told to the hospital that has them, and to no other', async () => {
  const [line, ...others] = await listOf(admin, 'consents');
  expect([line, others]).toMatchObject([{ unmatched: 1, disputed: 1 }, []]);
  expect((await ningbo.get(HOME)).lists.consents).toBeUndefined();
});

test("each figure is that of the rows behind it, within the user's scope", async () => {
  for (const client of [root, area, admin, ningbo, clinic]) {
    const { lists } = await client.get(HOME);
    const current = await client.rows(MODELS, { startDateTo: today(), endDateFrom: today() });
    expect(idsOf(await listOf(client, 'visits'))).toEqual(idsOf(current));
    const pending = await client.get(`${CASES}/list`, { verify: 0, status: '2,3' });
    expect(lists.reviews.sum).toBe(pending.total);
    const quotas = await client.rows('/api/fad/quota', { year: schoolYearOf(today()) });
    const progress = await client.get('/api/fad/quota/progress', { ids: idsOf(quotas) });
    const shown = (await listOf(client, 'quotas')).map(({ id, done }) => ({ id, done }));
    expect(new Set(shown)).toEqual(new Set(progress));
  }
  expect(Object.keys((await doctor.get(HOME)).lists)).toEqual([
    'visits',
    'consents',
    'rejected',
    'warnings',
    'revisits',
  ]);
});

test('each role has the open warnings of its own kinds and models', async () => {
  const open = await root.rows('/api/fad/warning', { status: 'open' });
  expect(idsOf(await listOf(root, 'warnings'))).toEqual(idsOf(open));
  const isClinical = ({ kind }) => ['highRisk', 'lostSealant'].includes(kind);
  for (const [client, isTheirs] of [
    [area, (row) => !isClinical(row)],
    [admin, () => true],
    [ningbo, () => true],
    [doctor, isClinical],
  ]) {
    const seen = await client.rows(MODELS);
    const inScope = open.filter(({ modelId, hospitalId }) =>
      seen.some((model) => (modelId ? model.id === modelId : model.hospitalId === hospitalId)),
    );
    expect(idsOf(await listOf(client, 'warnings'))).toEqual(idsOf(inScope.filter(isTheirs)));
  }
});

test("a visit is today's from its first day to its last, for the doctors assigned", async () => {
  const made = [
    await newModel(during(today())),
    await newModel({ ...during(today()), doctorIds: [] }),
    await newModel(during(addDays(today(), -1))),
    await newModel(during(addDays(today(), 1))),
  ];
  const shown = idsOf(await listOf(doctor, 'visits'));
  expect(made.map(({ id }) => shown.includes(id))).toEqual([true, false, false, false]);
});

test("the front desk has today's bookings, masked, with those who have arrived last", async () => {
  const booked = await clinic.rows('/api/biz/appoint', { date: today(), status: 1 });
  const [first, ...others] = await listOf(clinic, 'appointments');
  expect(new Set([first, ...others])).toEqual(new Set(booked));
  expect(first.guardianPhone).toContain('*');
  await clinic.post(`/api/biz/appoint/${first.id}/arrive`);
  expect((await listOf(clinic, 'appointments')).map(({ id }) => id)).toEqual(
    [...others, first].map(({ id }) => id),
  );
});

test('a doctor gets back the rejected cases that they examined, until they are corrected', async () => {
  const colleague = (await admin.rows('/api/sys/doctor')).find(
    ({ phone }) => phone !== PHONES.doctor,
  );
  const { id: doctorId } = await doctor.get('/user');
  const model = await newModel({ doctorIds: [doctorId, colleague.id] });
  const teeth = molars(SEALED);
  const own = await newCase(model, exam({ teeth }));
  const others = await newCase(
    model,
    exam({ teeth, examinerId: colleague.id, operatorId: colleague.id }),
  );
  const cases = [own, others].map(({ id, version }) => ({ id, version }));
  await admin.post(`${CASES}/review`, { cases, verify: 2, reason: '牙位有误' });
  const shown = async () =>
    (await listOf(doctor, 'rejected')).filter(({ modelId }) => modelId === model.id);
  expect(await shown()).toEqual([
    { id: own.id, modelId: model.id, name: own.name, model: model.name, rejectReason: '牙位有误' },
  ]);
  await doctor.change(CASES, own.id, { teeth: molars(SEALED, { 46: { code: '0' } }) });
  expect(await shown()).toEqual([]);
});

test('a revisit is listed from a month before it is due until anyone begins it', async () => {
  const dueIn = async (days) => {
    const day = addMonths(addDays(today(), days), -6);
    const first = await newModel(during(day));
    await newCase(first, exam({ teeth: molars(SEALED), consentDate: day }, day));
    return first;
  };
  const [first, later] = [await dueIn(25), await dueIn(35)];
  const shown = async (client) =>
    (await listOf(client, 'revisits')).filter(({ id }) => [first.id, later.id].includes(id));
  expect(await shown(doctor)).toMatchObject([{ id: first.id, children: 1, planned: null }]);

  const colleague = (await admin.rows('/api/sys/doctor')).find(
    ({ phone }) => phone !== PHONES.doctor,
  );
  const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, {
    startDate: today(),
    endDate: today(),
    doctorIds: [colleague.id],
  });
  expect(await shown(admin)).toMatchObject([{ planned: { id: revisit.id } }]);
  const [child] = await admin.rows(CASES, { modelId: revisit.id });
  const teeth = molars({ code: '6', retention: 'intact' });
  await admin.change(CASES, child.id, { teeth, examinerId: colleague.id, examDate: today() });
  expect([await shown(admin), await shown(doctor)]).toEqual([[], []]);
});

test('an admin with no model is told which first steps are done', async () => {
  expect((await newcomer.get(HOME)).firstSteps).toEqual({
    hospital: true,
    doctor: true,
    school: true,
    model: false,
  });
});

test('a page past the end is the last, and a bad one is refused by name', async () => {
  const { total, page, list } = (await root.get(HOME, { warnings: 999 })).lists.warnings;
  expect([page, list.length]).toEqual([Math.ceil(total / 5), ((total - 1) % 5) + 1]);
  for (const query of [{ visits: 0 }, { quotas: 'x' }, { page: 1 }]) {
    const { code, data } = await root.call('GET', HOME, { query });
    expect([code, Object.keys(data.errors)]).toEqual([400, Object.keys(query)]);
  }
});
