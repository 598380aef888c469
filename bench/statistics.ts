// Province-wide statistics calls, against a plain GROUP BY over the same cases.
import assert from 'node:assert/strict';
import { Client, PHONES } from '../test/support/client';
import { medianOf, report, reportRatio } from './measure';

const PROVINCE_ADMIN = '12800000011';
const STATISTICS = '/api/fad/statistics';
const AIM_MS = 50;
const LEAST_SPEED_UP = 10;

const KEYS = {
  model: 'this.model_id',
  hospital: 'this.hospital_id',
  doctor: 'this.examiner_id',
  school: 'this.school_id',
  region: 'school.region_code',
  month: "date_trunc('month', this.exam_date::timestamp)",
};

/** It reads no teeth and gives 4 of the 25 counts, which favours it. */
function plainQuery(by, { modelTypeId, yearType }) {
  return `
    select ${KEYS[by]}, count(*) as enrolled, sum(sealed_teeth) filter (where verify <> 2) as sealed,
      count(*) filter (where status > 1 and verify <> 2) as examined,
      count(*) filter (where fluoride_applied and verify <> 2) as applied
    from diagnose this join school on school.id = this.school_id
    where model_type_id = ${modelTypeId} and year_type = ${yearType}
      and edition = 'government' and school.region_code like '33%'
    group by 1`;
}

export async function benchStatistics({ url, database }) {
  const admin = await Client.signIn(url, PROVINCE_ADMIN, { host: 'zj.localhost' });
  const round = { modelTypeId: 1, yearType: 1 };
  const [, lastYear] = await admin.get('/api/fad/model/year/list');
  const plain = {};
  for (const by of Object.keys(KEYS)) {
    const query = () => database.query(plainQuery(by, round));
    const { rows } = await query();
    const { sum } = await admin.get(STATISTICS, { ...round, by });
    const total = (name) => rows.reduce((all, row) => all + Number(row[name]), 0);
    assert.deepEqual(
      [sum.enrolled, sum.examined, sum.sealedTeeth],
      [total('enrolled'), total('examined'), total('sealed')],
    );
    plain[by] = await medianOf(5, query);
  }
  const calls = [
    ...Object.keys(KEYS).map((by) => [`by ${by}`, STATISTICS, { ...round, by }, plain[by]]),
    ['workload', `${STATISTICS}/workload`, round, plain.hospital],
    ['workload by doctor', `${STATISTICS}/workload`, { ...round, by: 'doctor' }, plain.doctor],
    ['quotas', `${STATISTICS}/quota`, { modelTypeId: 1, year: lastYear }, plain.hospital],
    ['cases behind', `${STATISTICS}/cases`, { ...round, count: 'decayedTeeth' }, plain.model],
  ];
  const root = await Client.signIn(url, PHONES.superAdmin);
  const evaluate = () => root.post('/api/fad/warning/evaluate');
  await evaluate();
  report('Evaluating every warning rule', await medianOf(3, evaluate));
  report("The province's Home", await medianOf(5, () => admin.get('/api/home/work')));
  for (const [name, path, query, baseline] of calls) {
    const time = await medianOf(21, () => admin.get(path, query));
    report(`Statistics, ${name}`, time, { aim: AIM_MS });
    reportRatio(
      `  against ${baseline.toFixed(0)} ms for the plain query`,
      baseline / time,
      LEAST_SPEED_UP,
    );
  }
}
