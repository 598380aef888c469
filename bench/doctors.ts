// 200 doctors at 50 schools, each saving an exam every 5 seconds.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { childNumbered, rosterCsv, uploadRoster } from '../test/support/children';
import { Client } from '../test/support/client';
import { percentile, report, timeOf } from './measure';
import { HOST, provinceAdmin, seededTeams } from './province';
import { send } from './send';

const CASES = '/api/fad/diagnose';
const [DOCTORS, DOCTORS_A_VISIT, CHILDREN_A_VISIT] = [200, 4, 160];
const EVERY_MS = 5000;
/** Of each doctor. Node compiles hot code only after a while, so the first are not timed. */
const [WARMING, SAVES] = [4, 10];
const AIM_MS = 200;
const SEALED = { code: '0', indicated: true, sealed: true };

/** A school visit with its roster. Gives each of its doctors, signed in, with their children. */
async function prepareVisit(url, admin, { hospitalId, doctors }, number) {
  const [school] = await admin.rows('/api/sys/school', { hospitalId, type: 2 });
  const model = await admin.post('/api/fad/model', {
    name: `压测${number}`,
    modelTypeId: 1,
    year: 2020,
    schoolId: school.id,
    hospitalId,
    startDate: '2020-10-01',
    endDate: '2020-10-09',
    doctorIds: doctors.map(({ id }) => id),
  });
  const roster = Array.from({ length: CHILDREN_A_VISIT }, (_, index) =>
    childNumbered(number * CHILDREN_A_VISIT + index, {
      className: String(1 + (index % DOCTORS_A_VISIT)),
    }),
  );
  await uploadRoster(admin, rosterCsv(roster), { modelId: model.id });
  return Promise.all(
    doctors.map(async ({ id, phone }, index) => {
      const client = await Client.signIn(url, phone, { host: HOST });
      const children = await client.rows(CASES, { modelId: model.id, className: index + 1 });
      const withExam = (child) => ({ id: child.id, exam: sealedExam({ id, client }, child) });
      return {
        client,
        agent: new Agent({ keepAlive: true }),
        children: children.slice(0, WARMING + SAVES).map(withExam),
      };
    }),
  );
}

function sealedExam({ id: doctorId, client }, { version }) {
  const body = {
    requestId: randomUUID(),
    version,
    consent: 'given',
    consentDate: '2020-09-20',
    examinerId: doctorId,
    operatorId: doctorId,
    examDate: '2020-10-02',
    treatmentDate: '2020-10-02',
    teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: SEALED },
  };
  return client.with({ 'Accept-Encoding': 'gzip' }).seal('PUT', { body });
}

async function save({ client, agent }, { id, exam }) {
  assert.match(await send(`${client.url}${CASES}/${id}`, exam, agent), /^{"code":200,/);
}

async function warmUp(doctor) {
  for (const child of doctor.children.slice(0, WARMING)) {
    await save(doctor, child);
  }
}

/** Saves keep to the clock, so a slow answer does not lighten the load. */
function examine(doctor) {
  const start = Math.random() * EVERY_MS;
  return doctor.children.slice(WARMING).map(async (child, turn) => {
    await sleep(start + turn * EVERY_MS);
    return timeOf(() => save(doctor, child));
  });
}

export async function benchDoctors(site) {
  const admin = await provinceAdmin(site.url);
  const visits = (await seededTeams(site)).flatMap(({ hospitalId, doctors }) =>
    [0, DOCTORS_A_VISIT].map((first) => ({
      hospitalId,
      doctors: doctors.slice(first, first + DOCTORS_A_VISIT),
    })),
  );
  const doctors = [];
  for (const [number, visit] of visits.slice(0, DOCTORS / DOCTORS_A_VISIT).entries()) {
    doctors.push(...(await prepareVisit(site.url, admin, visit, number)));
  }
  // Any refusal or failure ends the run.
  const warming = await timeOf(() => Promise.all(doctors.map(warmUp)));
  report('Saves sent as fast as a cold server takes them', (DOCTORS * WARMING * 1000) / warming, {
    unit: '/s',
  });
  const times = await Promise.all(doctors.flatMap(examine));
  assert.equal(times.length, DOCTORS * SAVES);

  const { rows } = await site.database.query(
    'select count(*)::integer from diagnose where year = 2020 and sealed_teeth = 4 and version = 2',
  );
  const { sum } = await admin.get('/api/fad/statistics', {
    modelTypeId: 1,
    yearType: 1,
    year: 2020,
  });
  const { total } = await admin.get(`${CASES}/list`, { year: 2020, status: '2,3' });
  assert.deepEqual(
    [rows[0].count, sum.examined, total],
    Array(3).fill(DOCTORS * (WARMING + SAVES)),
  );
  report(`${times.length} saves by ${DOCTORS} doctors, none lost: median`, percentile(times, 0.5));
  report('  95th percentile', percentile(times, 0.95), { aim: AIM_MS });
}
